// The frame of the page: the bar, the cast, and the tab in use.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { leaveWayBack } from "../address.js";
import { send } from "../send.js";
import { state } from "../state.js";
import { InstallHint } from "./About.jsx";
import { People } from "./context.js";
import { Dialog } from "./Dialog.jsx";
import { Notices, Start } from "./Notices.jsx";
import { Tray } from "./Tray.jsx";
import { Draw } from "./Widget.jsx";

export function App() {
  const { view, dialog } = state;
  const { bar } = view;
  useLayoutEffect(() => {
    document.documentElement.style.setProperty("--hue", String(bar.hue));
    document.title = `${bar.table} · pyrules`;
  }, [bar.hue, bar.table]);
  useLayoutEffect(leaveWayBack);
  useKeptFocus();
  return (
    <People.Provider value={view.people}>
      <Header bar={bar} />
      <Start />
      <div class={`table at-${bar.tab}`}>
        {(view.form || bar.tab === "cast") && <Rail view={view} />}
        <main tabIndex={-1} key={bar.tab + bar.game}>
          {view.page ? <Draw node={view.page} /> : <Play view={view} />}
        </main>
      </div>
      {dialog ? <Dialog node={dialog} /> : <Notices />}
    </People.Provider>
  );
}

/** When the focused control goes away, as a choice does once taken, play goes on from Roll. */
function useKeptFocus() {
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused?.isConnected !== false || document.activeElement !== document.body) return;
    const next = document.querySelector(".launch button") ?? document.querySelector("main");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  });
}

/** @param {{ bar: Bar }} props */
function Header({ bar }) {
  return (
    <header class={bar.players ? "players" : ""}>
      <h1>
        <button type="button" aria-haspopup="dialog" onClick={() => send({ errand: "menu" })}>
          <span class="name">{bar.table}</span>
          <small>{bar.table === bar.game ? "Change game or table" : bar.game}</small>
        </button>
      </h1>
      <nav aria-label="Views">
        {Object.entries(bar.tabs).map(([tab, title]) => (
          <button
            type="button"
            key={tab}
            aria-current={tab === bar.tab ? "page" : undefined}
            onClick={() => send({ op: "go", tab })}
          >
            {title}
          </button>
        ))}
      </nav>
      <div class="tools">
        <Tool label="Undo" icon={UNDO} disabled={!bar.undo} onClick={() => send({ op: "undo" })} />
        <Tool label="Redo" icon={REDO} disabled={!bar.redo} onClick={() => send({ op: "redo" })} />
        <Tool
          label="Player view"
          icon={EYE}
          aria-pressed={bar.players}
          onClick={() => send(bar.toggle)}
        />
      </div>
    </header>
  );
}

const UNDO = "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
const REDO = "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3";
const EYE = "M2 12c5-9 15-9 20 0-5 9-15 9-20 0m7 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0";

/** @param {Open} props */
function Tool({ label, icon, ...rest }) {
  return (
    <button type="button" aria-label={label} {...rest}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
      <span>{label}</span>
    </button>
  );
}

/** @param {{ view: View }} props */
function Rail({ view }) {
  const { people } = view;
  const { who, players } = view.bar;
  // A cast of hundreds is drawn again only when it changes.
  const list = useMemo(
    () =>
      [{ id: "", name: "Quick roll", hidden: false }, ...people].map(({ id, name, hidden }) => (
        <button
          type="button"
          key={id}
          class={id ? "" : "nobody"}
          aria-pressed={id === who}
          onClick={() => send({ op: "select", who: id })}
        >
          <span class="name">{name}</span>
          {hidden && <small>hidden</small>}
        </button>
      )),
    [people, who],
  );
  const cast = useMemo(() => <div class="cast">{list}</div>, [list]);
  return (
    <aside aria-label="Cast and turn order">
      <section class="roster">
        <h2>Cast</h2>
        {cast}
        <Draw node={view.adders} />
        {people.length > 0 && !players && <InstallHint />}
      </section>
      <Draw node={view.turns} />
    </aside>
  );
}

/** @param {{ view: View }} props */
function Play({ view }) {
  const { throws } = state;
  const opened = useRef(throws).current;
  const verdict = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (throws === opened) return;
    // After the frame, so that a tap never waits for layout.
    requestAnimationFrame(() => {
      verdict.current?.scrollTo(0, 0);
      verdict.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
    });
  }, [throws, opened]);
  return (
    <div class="play">
      <section class="desk" aria-label="Set-up">
        <Draw node={view.kinds} />
        <div class="inputs" key={view.bar.who}>
          <Draw node={view.form} />
        </div>
      </section>
      <section class="launch" aria-label="Odds and dice">
        <Draw node={view.go} />
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it. */}
      <section class="outcome" aria-label="Result" tabIndex={0} ref={verdict}>
        {view.result && <Tray result={view.result} throws={throws - opened} />}
        <Draw node={view.after} />
        <Draw node={view.recent} />
        {state.offline && <p class="offline">Ready to use offline</p>}
      </section>
    </div>
  );
}
