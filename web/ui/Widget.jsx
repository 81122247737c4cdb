// Draws the widgets that Python describes, and holds those that only arrange others.

import { h } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { send } from "../send.js";
import { About } from "./About.jsx";
import { Chart, Heat, Table } from "./charts.jsx";
import { Level, Send } from "./context.js";
import { Button, FileButton, Flag, Line, Options, PeoplePicker, Stepper } from "./controls.jsx";
import { Link } from "./Link.jsx";
import { Brief, Order, Steps, StepText } from "./lists.jsx";
import { Track } from "./Tray.jsx";

/** @type {Record<string, (props: { node: Widget }) => import("preact").ComponentChildren>} */
const WIDGETS = {
  about: About,
  ask: Ask,
  brief: Brief,
  button: Button,
  chart: Chart,
  entry: Entry,
  file: FileButton,
  flag: Flag,
  fold: Fold,
  group: Group,
  heat: Heat,
  line: Line,
  link: Link,
  number: Stepper,
  options: Options,
  order: Order,
  people: PeoplePicker,
  steps: Steps,
  table: Table,
  text: ({ node }) => <p class={node.style}>{node.text}</p>,
  track: ({ node }) => <Track label={node.label} cells={node.cells} />,
};

/**
 * A section that Python has not sent again is not drawn again.
 * @param {{ node: Widget | null }} props
 */
export function Draw({ node }) {
  return useMemo(() => draw(node), [node]);
}

/** @param {Widget | null} node */
export function draw(node) {
  const Kind = node && WIDGETS[node.is];
  // A control that now edits another field must not keep what was typed for the last.
  return Kind && <Kind key={node.send?.path && JSON.stringify(node.send)} node={node} />;
}

/** @param {{ node: Widget }} props */
function Group({ node }) {
  const level = useContext(Level);
  if (!node.items.length) return null;
  if (!node.title) return <div class={node.style}>{node.items.map(draw)}</div>;
  return (
    <section class={node.style}>
      {h(`h${level}`, {}, node.title)}
      <Level.Provider value={Math.min(level + 1, 6)}>{node.items.map(draw)}</Level.Provider>
    </section>
  );
}

/**
 * Its items are drawn only while it is open.
 * @param {{ node: Widget }} props
 */
function Fold({ node }) {
  const [open, setOpen] = useState(false);
  /** @param {Event} event */
  function toggle(event) {
    event.preventDefault();
    setOpen(!open);
  }
  return (
    <details open={open}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button already. */}
      <summary onClick={toggle}>{node.title}</summary>
      {open && <div class="stack">{node.items.map(draw)}</div>}
    </details>
  );
}

/**
 * Fields that are filled in here, and sent together.
 * @param {{ node: Widget }} props
 */
function Ask({ node }) {
  const [inputs, setInputs] = useState(/** @type {Open} */ (node.send.inputs));
  /** @param {Message} message */
  const collect = async ({ path, value }) => setInputs((old) => ({ ...old, [path[0]]: value }));
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    send({ ...node.send, inputs });
  };
  return (
    <form class="stack" noValidate onSubmit={submit}>
      <Send.Provider value={collect}>
        {node.fields.map((/** @type {Widget} */ field) =>
          draw({ ...field, rule: null, value: inputs[field.send.path[0]] }),
        )}
      </Send.Provider>
      <button type="submit" class="primary">
        {node.label}
      </button>
    </form>
  );
}

/** @type {Intl.DateTimeFormat | undefined} */
let clock;

/** @param {{ node: Widget }} props */
function Entry({ node }) {
  clock ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const time = Date.parse(node.time);
  return (
    <article class={node.undone ? "entry undone" : "entry"}>
      <div class="head">
        <h3>{node.title}</h3>
        {node.marks.map((/** @type {string} */ mark) => (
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
        {node.steps.map((/** @type {Open} */ step, /** @type {number} */ index) => (
          <li key={index}>
            <StepText step={step} />
          </li>
        ))}
      </ol>
      {node.notes.map((/** @type {string} */ text) => draw({ is: "text", style: "note", text }))}
    </article>
  );
}
