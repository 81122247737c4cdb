// The widgets that list things: steps and log entries.

/** @import * as protocol from "../../protocol" */

import { useSend } from "../context.js";

/** @param {{ node: protocol.Steps }} props */
export function Steps({ node }) {
  const send = useSend();
  return (
    <ol class="steps">
      {node.items.map((step, index) => (
        <li key={index}>
          <button
            type="button"
            onClick={() => send({ op: "show_rule", rule: step.rule, cited: true })}
          >
            {stepText(step, node.items)}
          </button>
        </li>
      ))}
    </ol>
  );
}

/**
 * A house rule is shown at the first step that cites its rule.
 * @param {protocol.Step} step
 * @param {protocol.Step[]} all
 */
function stepText(step, all) {
  const { text, badge, house, rule } = step;
  return (
    <span>
      {text} {badge && <span class="badge">{badge}</span>}
      {house && all.find((each) => each.rule === rule) === step && (
        <span class="house">House rule: {house}</span>
      )}
    </span>
  );
}

/** @param {{ node: protocol.Brief }} props */
export function Brief({ node }) {
  return (
    <p class={node.undone ? "brief undone" : "brief"}>
      <span>{node.title}</span> <b>{node.detail}</b>
    </p>
  );
}

/** @type {Intl.DateTimeFormat | undefined} */
let clock;

/** @param {{ node: protocol.Entry }} props */
export function Entry({ node }) {
  clock ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const time = Date.parse(node.time);
  return (
    <article class={node.undone ? "entry undone" : "entry"}>
      <div class="head">
        <h3>{node.title}</h3>
        {node.marks.map((mark) => (
          <span class="badge" key={mark}>
            {mark}
          </span>
        ))}
        <time>{Number.isNaN(time) ? node.time : clock.format(time)}</time>
      </div>
      {node.result && (
        <p>
          <strong class={`tone-${node.verdict}`}>{node.result}</strong>{" "}
          <span class="faces">{node.faces}</span>
        </p>
      )}
      <ol>
        {node.steps.map((step, index) => (
          <li key={index}>{stepText(step, node.steps)}</li>
        ))}
      </ol>
      {node.notes.map((note, index) => (
        <p class="note" key={index}>
          {note}
        </p>
      ))}
    </article>
  );
}
