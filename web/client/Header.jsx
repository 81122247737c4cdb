// The bar along the top: the table's name, the tabs and the tools.

/** @import * as protocol from "../protocol" */

import { useContext } from "preact/hooks";
import { PageSlots, useSend } from "./context.js";
import { SHORTCUTS } from "./shortcuts.js";

const UNDO = "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
const REDO = "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3";

/** @param {{ header: protocol.Header }} props */
export function Header({ header }) {
  const slots = useContext(PageSlots);
  const send = useSend();
  const tabs = /** @type {[protocol.GoCommand["tab"], string][]} */ (Object.entries(header.tabs));
  const hint = header.seat === "gm" ? "Change game or table" : "Table menu";
  return (
    <header class={header.seat === "gm" ? "" : "players"}>
      <h1>
        <button type="button" aria-haspopup="dialog" onClick={() => send({ op: "show_menu" })}>
          <span class="name">{header.table}</span>
          <small>{header.table === header.game ? hint : header.game}</small>
        </button>
      </h1>
      <nav aria-label="Views">
        {tabs.map(([tab, title]) => (
          <button
            type="button"
            key={tab}
            aria-current={tab === header.tab ? "page" : undefined}
            onClick={() => send({ op: "go", tab })}
          >
            {title}
          </button>
        ))}
      </nav>
      <div class="tools">
        <Tool
          label="Undo"
          icon={UNDO}
          keys={SHORTCUTS.undo}
          disabled={!header.undo}
          run={() => send({ op: "undo" })}
        />
        <Tool
          label="Redo"
          icon={REDO}
          keys={SHORTCUTS.redo}
          disabled={!header.redo}
          run={() => send({ op: "redo" })}
        />
        {slots.tools && <slots.tools />}
      </div>
    </header>
  );
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.icon An SVG path.
 * @param {() => void} props.run
 * @param {string} [props.keys]
 * @param {boolean} [props.disabled]
 * @param {boolean} [props.pressed]
 */
export function Tool({ label, icon, run, keys, disabled, pressed }) {
  return (
    <button
      type="button"
      aria-label={label}
      aria-keyshortcuts={keys}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={run}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
      <span>{label}</span>
    </button>
  );
}
