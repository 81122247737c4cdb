// The dice tray and the verdict.

import { useMemo } from "preact/hooks";
import { Die, Key } from "./Die.jsx";

/** @param {{ result: Result, throws: number }} props */
export function Tray({ result, throws }) {
  return useMemo(() => {
    const count = result.pools.reduce((sum, pool) => sum + pool.dice.length, 0);
    const size = [6, 14, 30, 70].filter((most) => count > most).length;
    return (
      <div role="status" class="result">
        <div class={`tray size-${size} ${throws ? "thrown" : ""}`} key={throws}>
          {result.caption ? (
            <p class="caption">{result.caption}</p>
          ) : (
            <p class="waiting">The result will land here.</p>
          )}
          <div class="pools">{result.pools.map(Pool)}</div>
          {result.tracks.map((track) => (
            <Track key={track.label} {...track} />
          ))}
          {result.legend.length > 0 && (
            <p class="legend" aria-hidden="true">
              {result.legend.map(({ text, role }) => (
                <span key={text}>
                  <Key role={role} /> {text}
                </span>
              ))}
            </p>
          )}
        </div>
        {result.title && (
          <div class="verdict">
            <h2 class={`tone-${result.verdict}`}>{result.title}</h2>
            <p>{result.meaning}</p>
            <p class="hint">{result.likelihood}</p>
          </div>
        )}
      </div>
    );
  }, [result, throws]);
}

/** @param {Result["pools"][number]} pool */
function Pool({ name, dice }) {
  return (
    <div class="pool" key={name}>
      {name && <p class="name">{name}</p>}
      <div class="dice">
        {dice.map((die, index) => {
          const again = die.after !== undefined;
          const label = [again && "reroll", die.face, die.special, die.note];
          return (
            <span key={index} class={again ? "again" : ""}>
              <Die die={die} label={`${label.filter((word) => word || word === 0).join(", ")}. `} />
            </span>
          );
        })}
      </div>
    </div>
  );
}

/** @type {Record<string, string>} */
const STATES = { on: "marked", off: "crossed off", bad: "lost" };

/** @param {globalThis.Track} track */
export function Track({ label, cells }) {
  const worded = cells.some((cell) => cell.text);
  return (
    <div class={worded ? "track worded" : "track"}>
      <span class="name">{label}</span>
      <span class="cells">
        {cells.map(({ text, state, note }, index) => (
          <span key={index} class={`cell ${state}`}>
            {text} {note && <small class={text ? "" : "unseen"}>{note}</small>}
            {text && <span class="unseen">{STATES[state]}</span>}
          </span>
        ))}
      </span>
    </div>
  );
}
