// The controls. Each sends the message that came with it, plus its new value.

import { useContext, useId, useRef, useState } from "preact/hooks";
import { send } from "../send.js";
import { People, Send } from "./context.js";

const PAUSE_MS = 1500;
const BOUNCE_MS = 300;

/**
 * A control's value. What the user has just set is shown until Python has answered it.
 * @param {Widget} node
 * @returns {[Widget["value"], (value: unknown) => void]}
 */
function useValue(node) {
  const sendOn = useContext(Send);
  const [pending, setPending] = useState(/** @type {{ value: unknown } | null} */ (null));
  /** @param {unknown} value */
  async function set(value) {
    const mine = { value };
    setPending(mine);
    await sendOn({ ...node.send, value });
    setPending((latest) => (latest === mine ? null : latest));
  }
  return [pending ? pending.value : node.value, set];
}

/**
 * A box's text while it has the focus: sent at each keystroke if `live`, and else on leaving.
 * @param {Widget} node
 * @param {unknown} value
 * @param {(text: string) => void} commit
 */
function useBox(node, value, commit) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const timer = useRef(0);
  /** @typedef {{ currentTarget: HTMLInputElement | HTMLTextAreaElement }} Typing */
  return {
    value: typed ?? String(value ?? ""),
    onInput(/** @type {Typing} */ { currentTarget: { value: text } }) {
      setTyped(text);
      clearTimeout(timer.current);
      if (node.live) commit(text);
      else if (node.long) timer.current = window.setTimeout(() => commit(text), PAUSE_MS);
    },
    onChange(/** @type {Typing} */ { currentTarget: { value: text } }) {
      clearTimeout(timer.current);
      if (!node.live) commit(text);
      setTyped(null);
    },
  };
}

/** @param {{ node: Widget }} props */
export function Button({ node }) {
  const [resting, setResting] = useState(false);
  /** @param {MouseEvent} event */
  function press(event) {
    if (node.pressed || resting) return;
    // A finger that bounces on the main button must not roll, and pay, a second time.
    if (node.style === "go" && event.detail) {
      setResting(true);
      setTimeout(() => setResting(false), BOUNCE_MS);
    }
    send(node.send);
  }
  return (
    <button
      type="button"
      class={node.style}
      style={node.hue === undefined ? undefined : { "--hue": node.hue }}
      disabled={node.disabled}
      aria-pressed={node.pressed}
      aria-disabled={resting || undefined}
      onClick={press}
    >
      <span class="name">{node.label}</span>
      {node.note && <small>{node.note}</small>}
      {node.mark && <strong class="mark">{node.mark}</strong>}
    </button>
  );
}

/** @param {{ node: Widget }} props */
export function FileButton({ node }) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function choose({ currentTarget: input }) {
    const file = input.files?.[0];
    if (file) send({ errand: "file", file });
    input.value = "";
  }
  return (
    <label class="button">
      {node.label}
      <input type="file" class="unseen" onChange={choose} />
    </label>
  );
}

/**
 * A field's name. It opens the field's rule, if there is one.
 * @param {{ node: Widget, id: string }} props
 */
function Name({ node, id }) {
  const name = (
    <>
      <span id={id}>{node.label}</span> {node.help && <small>{node.help}</small>}
    </>
  );
  if (node.unlabelled || !node.rule) {
    return <div class={node.unlabelled ? "unseen" : "label"}>{name}</div>;
  }
  return (
    <button
      type="button"
      class="label term"
      aria-label={`The rule for ${node.label} ${node.help ?? ""}`.trim()}
      onClick={() => send({ op: "rule", rule: node.rule })}
    >
      {name}
    </button>
  );
}

/** @param {{ node: Widget }} props */
export function Stepper({ node }) {
  const id = useId();
  const [value, set] = useValue(node);
  const box = useBox(node, value, (text) => set(text === "" ? null : Number(text)));
  const empty = value === null || value === undefined;
  const lowest = empty || (value <= node.min && !node.optional);
  const less = () => set(value > node.min ? Math.min(value - 1, node.max) : null);
  const more = () => set(empty ? Math.max(node.min, 0) : Math.max(value + 1, node.min));
  return (
    <div class="field">
      <Name node={node} id={id} />
      <div class="stepper">
        <Step label={`Lower ${node.label}`} sign="−" spent={lowest} act={less} />
        <input
          type="number"
          inputMode={node.min < 0 ? undefined : "numeric"}
          aria-labelledby={id}
          min={node.min}
          max={node.max}
          placeholder="–"
          onFocus={(event) => event.currentTarget.select()}
          {...box}
        />
        <Step label={`Raise ${node.label}`} sign="+" spent={value >= node.max} act={more} />
      </div>
    </div>
  );
}

/**
 * At its limit it keeps the focus, which a disabled button would drop.
 * @param {{ label: string, sign: string, spent: boolean, act: () => void }} props
 */
function Step({ label, sign, spent, act }) {
  return (
    <button type="button" aria-label={label} aria-disabled={spent} onClick={() => spent || act()}>
      {sign}
    </button>
  );
}

/** @param {{ node: Widget }} props */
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

/** @param {{ node: Widget }} props */
export function Line({ node }) {
  const id = useId();
  const [value, set] = useValue(node);
  const box = { ...useBox(node, value, set), "aria-labelledby": id };
  /** @param {KeyboardEvent} event */
  const enter = (event) => event.key === "Enter" && node.enter && send(node.enter);
  return (
    <div class="field wide">
      <Name node={node} id={id} />
      {node.long ? (
        <textarea rows={5} {...box} />
      ) : (
        <input type="text" autocomplete="off" spellcheck={false} onKeyDown={enter} {...box} />
      )}
      {node.long && <p class="printed">{value}</p>}
    </div>
  );
}

/** @param {{ node: Widget }} props */
export function Options({ node }) {
  const [value, set] = useValue(node);
  return (
    <Picks
      node={node}
      options={node.options}
      isPicked={(option) => option.on ?? option.value === value}
      pick={set}
    />
  );
}

/** @param {{ node: Widget }} props */
export function PeoplePicker({ node }) {
  const [value, set] = useValue(node);
  /** @type {unknown[]} */
  const picked = node.several ? value : [value];
  const options = useContext(People)
    .filter(({ id }) => id !== node.except)
    .map(({ id, name }) => ({ value: id, label: name }));
  /** @param {unknown} id */
  function pick(id) {
    const now = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id];
    set(node.several ? now : (now[1] ?? ""));
  }
  if (!options.length) return null;
  const chips = { ...node, style: "chips people" };
  /** @param {Pickable} option */
  const isPicked = (option) => picked.includes(option.value);
  return <Picks node={chips} options={options} isPicked={isPicked} pick={pick} />;
}

/**
 * @param {object} props
 * @param {Widget} props.node
 * @param {Pickable[]} props.options
 * @param {(option: Pickable) => boolean} props.isPicked
 * @param {(value: unknown) => void} props.pick
 */
function Picks({ node, options, isPicked, pick }) {
  const id = useId();
  return (
    <div class="field wide">
      <Name node={node} id={id} />
      <fieldset class={node.style} aria-labelledby={id}>
        {options.map(({ value, label, note, allowed, on }, index) => (
          <button
            type="button"
            key={index}
            class={allowed === false ? "barred" : ""}
            aria-pressed={isPicked({ value, label, on })}
            onClick={() => pick(value)}
          >
            {node.style === "ladder" && <b>{String(value)}</b>} <span class="name">{label}</span>{" "}
            {note && <small>{note}</small>}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
