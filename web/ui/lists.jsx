// The widgets that list things: steps, the turn order, and the latest entries.

import { useEffect, useRef } from "preact/hooks";
import { send } from "../send.js";

/** @param {{ node: Widget }} props */
export function Steps({ node }) {
  return (
    <ol class="steps">
      {node.items.map((/** @type {Open} */ step, /** @type {number} */ index) => (
        <li key={index}>
          <button type="button" onClick={() => send({ op: "rule", rule: step.rule })}>
            <StepText step={step} />
          </button>
        </li>
      ))}
    </ol>
  );
}

/** @param {{ step: Open }} props */
export function StepText({ step }) {
  return (
    <span>
      {step.text} {step.source && <span class="badge">{step.source}</span>}
    </span>
  );
}

/** @param {{ node: Widget }} props */
export function Order({ node }) {
  const list = useRef(/** @type {HTMLOListElement | null} */ (null));
  const acting = node.items.find((/** @type {Open} */ place) => place.current)?.who;
  useEffect(() => {
    if (acting) list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [acting]);
  return (
    <ol class="order" ref={list}>
      {node.items.map((/** @type {Open} */ { who, name, rank, note, current }) => (
        <li key={who} aria-current={current ? "step" : undefined}>
          <button
            type="button"
            aria-haspopup={node.send && "dialog"}
            onClick={() => send({ op: "select", ...node.send, who })}
          >
            <b>{rank}</b>{" "}
            <span>
              <span class="name">{name}</span> {note && <small>{note}</small>}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** @param {{ node: Widget }} props */
export function Brief({ node }) {
  return (
    <p class={node.undone ? "brief undone" : "brief"}>
      <span>{node.title}</span> <b>{node.detail}</b>
    </p>
  );
}
