// One die: its shape, its true face, and a mark for its part in the roll.

/** @import { DieData } from "../protocol" */

const SIX = [
  "M22 8h56q14 0 14 14v56q0 14-14 14H22Q8 92 8 78V22Q8 8 22 8z",
  "M24 10h52q13 0 13 13v52q0 13-13 13H24Q11 88 11 75V23q0-13 13-13z",
];
const TEN = [
  "M50 2 96 42v22L50 98 4 64V42z",
  "M50 2 83 62 50 82 17 62zM4 64l13-2M96 64l-13-2M50 82v16",
];

/** @type {Record<string, string[]>} The outline, and the edges that show. */
const SHAPES = {
  d4: ["M50 4 98 88H2z"],
  d6: SIX,
  dF: SIX,
  d8: ["M50 2 92 26v48L50 98 8 74V26z", "M50 2 92 74H8z"],
  d10: TEN,
  d100: TEN,
  d12: ["M50 3 78 12 95 36v29L78 88 50 97 22 88 5 65V36l17-24z", "M50 17 82 40 70 78H30L18 40z"],
  d20: [
    "M50 2 92 26v48L50 98 8 74V26z",
    "M50 13 85 72H15zM50 2v11M92 74l-7-2M8 74l7-2" +
      "M8 26l42-13M92 26 50 13M8 26l7 46M92 26l-7 46M15 72l35 26M85 72 50 98",
  ],
};
const ROUND = ["M50 5a45 45 0 1 0 0 90 45 45 0 1 0 0-90"];

// Places on a 3 × 3 grid, for each face.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @type {Record<string, string>} Drawn in the corner badge. */
const MARKS = {
  hit: "m-7 0 5 5 9-10",
  double: "m-10 0 4 5 8-10m-1 8 2 2 8-10",
  bad: "m-6-6 12 12m0-12L-6 6",
  cancelled: "M-7 0H7",
  spent: "M0-8V7m-6-6 6 6 6-6",
  swapped: "M-8-3H8L4-8M8 3H-8l4 5",
};
// Broken in the middle, so that the face can still be read.
const STRIKE = "M10 88 27 72M73 28 90 12";
const STAR = "m13 1 4 9 10 1-7 7 2 10-9-5-9 5 2-10-7-7 10-1z";

/** @param {{ die: DieData, label: string }} props */
export function Die({ die: { die, face, role, special }, label }) {
  const [outline, edges] = SHAPES[die] ?? ROUND;
  return (
    <svg class={`die ${role}`} viewBox="-4 -4 108 108" role="img">
      <title>{label}</title>
      <path class="body" d={outline} />
      {edges && <path class="shade" d={outline} />}
      {edges && <path class="edges" d={edges} />}
      <Spots die={die} face={face} />
      {role === "cancelled" && <path class="strike" d={STRIKE} />}
      {special && <path class="star" d={STAR} />}
      {MARKS[role] && (
        <g class="badge-mark" transform="translate(86 86)">
          <circle r="16" />
          <path d={MARKS[role]} />
        </g>
      )}
    </svg>
  );
}

/**
 * A role's colour and mark, for the legend. With no role, it is the special die's star.
 * @param {{ role?: string }} props
 */
export function Key({ role }) {
  return (
    <svg class={`die ${role}`} viewBox="-1 -1 32 32" aria-hidden="true">
      {role ? <circle class="body" cx="15" cy="15" r="13" /> : <path class="star" d={STAR} />}
      {role && <path class="key-mark" transform="translate(15 15)" d={MARKS[role]} />}
    </svg>
  );
}

/** @param {{ die: string, face: number }} props */
function Spots({ die, face }) {
  if (die === "d6") {
    // A line of next to no length, with round ends, is a dot.
    const dots = [...(PIPS[face] ?? "")]
      .map(Number)
      .map((at) => `M${28 + 22 * (at % 3)} ${27 + 22 * Math.floor(at / 3)}h.01`);
    return <path class="pips" d={dots.join("")} />;
  }
  const text = die === "dF" ? ["−", "0", "+"][face + 1] : String(face);
  return (
    <text x="50" y={die === "d4" ? 76 : 64} font-size={[42, 42, 35, 26][text?.length ?? 0] ?? 20}>
      {text}
    </text>
  );
}
