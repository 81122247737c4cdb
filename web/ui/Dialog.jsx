// The one dialog.

import { useLayoutEffect, useRef } from "preact/hooks";
import { update } from "../state.js";
import { Level } from "./context.js";
import { Notices } from "./Notices.jsx";
import { draw } from "./Widget.jsx";

const close = () => update({ dialog: null });

/** @param {{ node: Widget }} props */
export function Dialog({ node }) {
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const before = document.activeElement;
    ref.current?.showModal();
    return () => queueMicrotask(() => before instanceof HTMLElement && before.focus());
  }, []);
  useLayoutEffect(() => {
    const dialog = ref.current;
    const first = dialog?.querySelector("form input[type=text], form textarea") ?? dialog;
    if (first instanceof HTMLElement) first.focus();
  }, [node]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the keyboard's tap on the backdrop.
    <dialog
      ref={ref}
      tabIndex={-1}
      aria-labelledby="dialog-title"
      onClose={close}
      onClick={(event) => event.target === ref.current && !node.items[0]?.fields && close()}
    >
      <div class="stack" key={node.title}>
        <div class="head">
          <h2 id="dialog-title">{node.title}</h2>
          <button type="button" class="remove" onClick={close}>
            <span class="name">Close</span>
          </button>
        </div>
        <Notices />
        <Level.Provider value={3}>{node.items.map(draw)}</Level.Provider>
      </div>
    </dialog>
  );
}
