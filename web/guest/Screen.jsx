// The shared screen: the players' view, to be read across a room. Nothing on it can be tapped.

/** @import { CastRow, Reply, View } from "../protocol" */

import { render } from "preact";
import { bind } from "../client/binding.js";
import { ShortName } from "../client/ShortName.jsx";
import { Tray } from "../client/Tray.jsx";
import { Draw } from "../client/widgets/Widget.jsx";

/** @param {HTMLElement} root */
export function startScreen(root) {
  /** @type {View} */
  let view = {};
  let [throws, warning] = [0, ""];
  const draw = () => render(<Screen view={view} throws={throws} warning={warning} />, root);
  document.documentElement.classList.add("far");
  return {
    /** @param {Reply} reply */
    show(reply) {
      view = { ...view, ...reply.view };
      throws += Number(Boolean(reply.thrown));
      if (view.header) bind(view.header);
      draw();
    },
    /** @param {string} text */
    warn(text) {
      warning = text;
      draw();
    },
  };
}

/** @param {{ view: View, throws: number, warning: string }} props */
function Screen({ view, throws, warning }) {
  const { header, cast = [], turns = null, stage = null, result, after = null } = view;
  return (
    <main class="screen">
      {warning && (
        <p class="cut-off" role="alert">
          {warning}
        </p>
      )}
      <section class="standing" aria-label="Turn order and clocks">
        <h1 class="name">{header?.table ?? "pyrules"}</h1>
        <Draw node={turns} />
        <ol>
          {cast.map((row) => (
            <Row key={row.id} {...row} />
          ))}
        </ol>
        <Draw node={stage} />
      </section>
      <section class="thrown-dice" aria-label="Result">
        {result && <Tray result={result} throws={throws} />}
        <Draw node={after} />
      </section>
    </main>
  );
}

/** @param {CastRow} row */
function Row({ name, rank, current, done, down, meters, conditions }) {
  const facts = meters.map(({ name, value, most }) => `${name} ${value}${most ? `/${most}` : ""}`);
  return (
    <li
      aria-current={current}
      class={done || down ? "spent" : ""}
      ref={(row) => {
        if (current) row?.scrollIntoView({ block: "nearest" });
      }}
    >
      <ShortName name={name} />
      {rank && <span class="place">{rank}</span>}
      <small>{[...(down ? ["down"] : facts), ...conditions].join(" · ")}</small>
    </li>
  );
}
