// Draws the widgets that the host describes, and holds those that only arrange others.

/** @import { ComponentChildren } from "preact" */
/** @import * as protocol from "../../protocol" */
/** @import { Answer } from "../context.js" */

import { h } from "preact";
import { useContext, useState } from "preact/hooks";
import { Answers, Level, OnPaper, PageSlots, useSend } from "../context.js";
import { withValue } from "../paths.js";
import { Dice, Track } from "../Tray.jsx";
import { Code } from "./Code.jsx";
import { Chart, Heat, Table } from "./charts.jsx";
import { Button, Flag, Line, Stepper } from "./controls.jsx";
import { Counter, Strip } from "./counters.jsx";
import { Dots } from "./Dots.jsx";
import { Link } from "./Link.jsx";
import { Brief, Entry, Steps } from "./lists.jsx";
import { Options, PeoplePicker } from "./picks.jsx";
import { fieldOf } from "./values.js";

/**
 * @template {protocol.Widget["type"]} T
 * @typedef {(props: { node: protocol.Widget & { type: T } }) => ComponentChildren} Drawer
 */

/** @type {{ [T in protocol.Widget["type"]]: Drawer<T> }} */
const WIDGETS = {
  ask: Ask,
  brief: Brief,
  button: Button,
  chart: Chart,
  code: Code,
  counter: Counter,
  dice: Dice,
  entry: Entry,
  flag: Flag,
  fold: Fold,
  group: Group,
  heat: Heat,
  line: Line,
  link: Link,
  number: ({ node }) =>
    node.dots ? <Dots node={node} count={node.dots} /> : <Stepper node={node} />,
  options: Options,
  people: PeoplePicker,
  slot: Slot,
  steps: Steps,
  strip: Strip,
  table: Table,
  text: ({ node }) => <p class={node.style}>{node.text}</p>,
  track: ({ node }) => <Track {...node} />,
};

/** @type {WeakMap<protocol.Widget, ComponentChildren>} Preact skips what it is given again. */
const drawn = new WeakMap();

/** @param {{ node: protocol.Widget | null }} props */
export function Draw({ node }) {
  return node && draw(node);
}

/**
 * A widget that the host has not sent again is not drawn again.
 * @param {protocol.Widget} node
 */
export function draw(node) {
  if (!drawn.has(node)) {
    const Kind = /** @type {Drawer<protocol.Widget["type"]>} */ (WIDGETS[node.type]);
    drawn.set(node, <Kind key={keyOf(node)} node={node} />);
  }
  return drawn.get(node);
}

/**
 * A box that now edits another field must not keep what was typed for the last.
 * @param {protocol.Widget} node
 */
function keyOf(node) {
  switch (node.type) {
    case "ask":
    case "code":
    case "counter":
    case "line":
    case "number":
      return fieldOf(node);
    case "brief":
      return node.title;
    case "group":
      return node.style; // So that it is kept when something comes or goes above it.
    default:
      return node.type;
  }
}

/** @param {{ node: protocol.Group }} props */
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
 * @param {{ node: protocol.Group }} props
 */
function Fold({ node }) {
  const [open, setOpen] = useState(useContext(OnPaper));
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
 * @param {{ node: protocol.Ask }} props
 */
function Ask({ node }) {
  const send = useSend();
  const [command, setCommand] = useState(node.send);
  /** @type {Answer} */
  const answer = (path, value) => setCommand((old) => withValue(old, path, value));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    send(command);
  }
  return (
    <form class="stack" noValidate onSubmit={submit}>
      <Answers.Provider value={answer}>{node.fields.map(draw)}</Answers.Provider>
      <button type="submit" class="primary">
        {node.label}
      </button>
    </form>
  );
}

/** @param {{ node: protocol.Slot }} props */
function Slot({ node }) {
  const Filling = useContext(PageSlots)[node.name];
  return Filling && <Filling />;
}
