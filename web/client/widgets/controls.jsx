// The controls. Each sends the command that came with it, plus its new value.

/** @import * as protocol from "../../protocol" */
/** @import { Control } from "./values.js" */

import { useContext, useId } from "preact/hooks";
import { copy } from "../clipboard.js";
import { TableId, useSend } from "../context.js";
import { SHORTCUTS } from "../shortcuts.js";
import { openDialog } from "../state.js";
import { useBox, useValue } from "./values.js";

/** @param {{ node: protocol.Button }} props */
export function Button({ node }) {
  const send = useSend();
  const table = useContext(TableId);
  function press() {
    if (node.pressed) return;
    if (node.opens) openDialog({ node: node.opens, table });
    else if (node.copies) copy(node.copies);
    else if (node.send) send(node.send);
  }
  return (
    <button
      type="button"
      class={node.style}
      style={node.hue === undefined ? undefined : { "--hue": node.hue }}
      disabled={!node.send && !node.opens && !node.copies}
      aria-pressed={node.pressed}
      aria-keyshortcuts={node.shortcut && SHORTCUTS[node.shortcut]}
      data-repeats={node.repeats || undefined}
      onClick={press}
    >
      <span class="name">{node.label}</span>
      {node.note ? <small>{node.note}</small> : null}
      {node.mark ? <strong class="mark">{node.mark}</strong> : null}
    </button>
  );
}

/**
 * A field's name. It opens the field's rule, unless that would close the ask that it is in.
 * @param {{ node: Control, id: string }} props
 */
export function Name({ node, id }) {
  const send = useSend();
  const { rule } = node;
  const name = (
    <>
      <span id={id}>{node.label}</span> {node.help && <small>{node.help}</small>}
    </>
  );
  if (node.unlabelled || node.answers || !rule) {
    return <div class={node.unlabelled ? "unseen" : "label"}>{name}</div>;
  }
  return (
    <button
      type="button"
      class="label term"
      aria-label={`The rule for ${node.label} ${node.help ?? ""}`.trim()}
      onClick={() => send({ op: "show_rule", rule })}
    >
      {name}
    </button>
  );
}

/** @param {{ node: protocol.Number }} props */
export function Stepper({ node }) {
  const id = useId();
  const { min, max } = node;
  const { value, set, box } = useBox(node, (text) => (text === "" ? null : Number(text)));
  const lowest = value === null || (value <= min && !node.optional);
  const highest = value !== null && value >= max;
  const less = () => set(value !== null && value > min ? Math.min(value - 1, max) : null);
  const more = () => set(Math.max(value === null ? 0 : value + 1, min));
  return (
    <div class="field">
      <Name node={node} id={id} />
      <div class="stepper">
        <Step label={`Lower ${node.label}`} sign="−" spent={lowest} act={less} />
        <input
          type="number"
          inputMode={min < 0 ? undefined : "numeric"}
          aria-labelledby={id}
          min={min}
          max={max}
          placeholder="–"
          onFocus={(event) => event.currentTarget.select()}
          {...box}
        />
        <Step label={`Raise ${node.label}`} sign="+" spent={highest} act={more} />
      </div>
    </div>
  );
}

/**
 * At its limit it keeps the focus, which a disabled button would drop.
 * @param {{ label: string, sign: string, spent: boolean, act: () => void }} props
 */
export function Step({ label, sign, spent, act }) {
  return (
    <button
      type="button"
      aria-label={label}
      aria-disabled={spent}
      data-repeats
      onClick={() => spent || act()}
    >
      {sign}
    </button>
  );
}

/** @param {{ node: protocol.Flag }} props */
export function Flag({ node }) {
  const id = useId();
  const [value, set] = useValue(node);
  return (
    <div class="field">
      <Name node={node} id={id} />
      <button
        type="button"
        role="switch"
        aria-labelledby={id}
        aria-checked={value}
        onClick={() => set(!value)}
      />
    </div>
  );
}

/** @param {{ node: protocol.Line }} props */
export function Line({ node }) {
  const id = useId();
  const send = useSend();
  const { value, problem, box } = useBox(node, String);
  const shared = {
    ...box,
    "aria-labelledby": id,
    "aria-invalid": problem ? true : undefined,
    "aria-describedby": problem && `${id}-problem`,
  };
  /** @param {KeyboardEvent} event */
  const enter = (event) => event.key === "Enter" && node.enter && send(node.enter);
  return (
    <div class="field wide">
      <Name node={node} id={id} />
      {node.long ? (
        <textarea rows={5} {...shared} />
      ) : (
        <input type="text" autocomplete="off" spellcheck={false} onKeyDown={enter} {...shared} />
      )}
      {node.long && <p class="printed">{value}</p>}
      {problem && (
        <p class="problem" id={`${id}-problem`}>
          Not saved yet. {problem}
        </p>
      )}
    </div>
  );
}
