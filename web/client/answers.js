// The answers in a half-filled dialog. They are kept on the device until it is sent or closed.

/** @import { Group, Header, Widget } from "../protocol" */
/** @import { OpenDialog } from "./state.js" */

import { attempt } from "./attempt.js";
import { withValue } from "./paths.js";
import { state, update } from "./state.js";

const PREFIX = "pyrules-dialog ";

/** @type {WeakMap<OpenDialog, { key: string, node: Group }>} Each dialog as it is stored. */
const filledIn = new WeakMap();

/**
 * @param {string} table
 * @param {Header["seat"]} seat
 */
const dialogKey = (table, seat) => `${PREFIX}${seat} ${table}`;

/**
 * Keep the open dialog with this answer in it, if the control is in one of its asks.
 * @param {Widget & { answers?: (string | number)[] }} control
 * @param {unknown} shown
 * @param {unknown} sent
 */
export function keepAnswer(control, shown, sent) {
  const { dialog, view } = state;
  if (!dialog || !control.answers) return;
  for (const [item, ask] of dialog.node.items.entries()) {
    const field = ask.type === "ask" ? ask.fields.indexOf(control) : -1;
    if (field < 0) continue;
    let { key, node } = filledIn.get(dialog) ?? {
      key: dialogKey(dialog.table, view.header.seat),
      node: dialog.node,
    };
    node = withValue(node, ["items", item, "fields", field, "value"], shown);
    node = withValue(node, ["items", item, "send", ...control.answers], sent);
    filledIn.set(dialog, { key, node });
    attempt(() => localStorage.setItem(key, JSON.stringify(node)));
  }
}

/**
 * Forget the answers in a dialog that has been sent or closed.
 * @param {OpenDialog} dialog
 */
export function dropAnswers(dialog) {
  const kept = filledIn.get(dialog);
  if (kept) attempt(() => localStorage.removeItem(kept.key));
}

/** Open the dialog that this seat left half filled in at this table. */
export function resumeDialog() {
  const { id, seat } = state.view.header;
  const key = dialogKey(id, seat);
  const node = attempt(() => JSON.parse(localStorage[key]));
  if (!node || state.dialog) return;
  const dialog = { node, table: id };
  filledIn.set(dialog, { key, node });
  dropAnswers(dialog); // One that this version cannot draw must not stop the next start too.
  update({ dialog });
  attempt(() => localStorage.setItem(key, JSON.stringify(node)));
}

/**
 * Forget every seat's answers at this table.
 * @param {string} table
 */
export function forgetAnswers(table) {
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    if (key.startsWith(PREFIX) && key.endsWith(` ${table}`)) localStorage.removeItem(key);
  }
}
