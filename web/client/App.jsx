// The frame of the page: the header, the cast, and the tab in use.

/** @import { Widget } from "../protocol" */
/** @import { Slots } from "./context.js" */

import { useEffect, useLayoutEffect } from "preact/hooks";
import { leaveWayBack } from "./back.js";
import { bind } from "./binding.js";
import { Rail } from "./Cast.jsx";
import { Cast, OnPaper, PageSlots, Seat, TableId } from "./context.js";
import { Dialog } from "./Dialog.jsx";
import { resumeDrafts } from "./drafts.js";
import { Header } from "./Header.jsx";
import { Notices } from "./Notices.jsx";
import { Play } from "./Play.jsx";
import { pressShortcut } from "./shortcuts.js";
import { isolated, state } from "./state.js";
import { coverLastTap } from "./taps.js";
import { Draw } from "./widgets/Widget.jsx";

/** @param {{ slots: Slots }} props */
export function App({ slots }) {
  const { view, dialog, printout, progress } = state;
  const { header } = view;
  useLayoutEffect(() => {
    bind(header);
    document.title = `${isolated(header.table)} · pyrules`;
  }, [header.hue, header.binding, header.table]);
  useLayoutEffect(() => resumeDrafts(header), [header.id, header.seat]);
  useLayoutEffect(leaveWayBack);
  useLayoutEffect(coverLastTap);
  useLayoutEffect(() => {
    addEventListener("keydown", pressShortcut);
    return () => removeEventListener("keydown", pressShortcut);
  }, []);
  useKeptFocus();
  return (
    <PageSlots.Provider value={slots}>
      <TableId.Provider value={header.id}>
        <Seat.Provider value={header.seat}>
          <Cast.Provider value={view.people}>
            <Header header={header} />
            {slots.banner && <slots.banner />}
            {progress !== null && <progress class="job" aria-label="Working" value={progress} />}
            <div class={`table at-${header.tab}`}>
              {(view.form || header.tab === "cast") && <Rail view={view} />}
              <main tabIndex={-1} key={header.tab + header.game + header.seat}>
                {view.page ? <Draw node={view.page} /> : <Play view={view} />}
              </main>
            </div>
            {dialog ? <Dialog dialog={dialog} /> : <Notices />}
            {printout && <Printout node={printout} />}
          </Cast.Provider>
        </Seat.Provider>
      </TableId.Provider>
    </PageSlots.Provider>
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

/**
 * It stays until the next command, since some browsers return from `print` before they print.
 * @param {{ node: Widget }} props
 */
function Printout({ node }) {
  useEffect(() => print(), [node]);
  return (
    <div class="printout">
      <OnPaper.Provider value={true}>
        <Draw node={node} />
      </OnPaper.Provider>
    </div>
  );
}
