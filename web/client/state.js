// All that the client shows, apart from the DOM.

/** @import { Group, View, Widget } from "../protocol" */

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {boolean} [bad]
 * @property {boolean} [lasting] It stays until it is dismissed.
 * @property {Action} [action]
 */
/** @typedef {{ label: string, run: () => void }} Action */
/**
 * @typedef {object} OpenDialog
 * @property {Group} node
 * @property {string} table The id of the table that was on screen when it opened.
 * @property {Action[]} [actions] Buttons for what the page does by itself.
 */

const NOTICE_MS = 8000;

export const state = {
  view: /** @type {Required<View>} */ ({}),
  dialog: /** @type {OpenDialog | null} */ (null),
  notices: /** @type {Notice[]} */ ([]),
  /** What the printer gets in place of the page. */
  printout: /** @type {Widget | null} */ (null),
  /** How much of a long job is done, from 0 to 1. */
  progress: /** @type {number | null} */ (null),
  /** Goes up with each throw, which is what makes the dice tumble. */
  throws: 0,
  /** Whether the last throw came from a tap on this page. */
  isOwnThrow: false,
};

export let redraw = () => {};

/** @param {() => void} draw */
export function drawWith(draw) {
  redraw = draw;
  draw();
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/** @param {Notice} notice */
export function notify(notice) {
  const others = state.notices.filter((other) => other.lasting && other.text !== notice.text);
  update({ notices: [...others, notice] });
  if (!notice.lasting) setTimeout(() => dismiss(notice), NOTICE_MS);
}

/** @param {Notice} notice */
export function dismiss(notice) {
  if (!state.notices.includes(notice)) return;
  update({ notices: state.notices.filter((other) => other !== notice) });
}

/**
 * Open a dialog. An error that is still on show would seem to be about it, and goes.
 * @param {OpenDialog} dialog
 */
export function openDialog(dialog) {
  update({ dialog, notices: state.notices.filter((notice) => !isPassingError(notice)) });
}

/** @param {Notice} notice */
export const isPassingError = (notice) => notice.bad && !notice.lasting;

/**
 * Open a dialog with a question and a button for each answer.
 * @param {string} title
 * @param {string} text
 * @param {Action[]} actions
 */
export function askUser(title, text, actions) {
  /** @type {Group} */
  const node = { type: "group", style: "", title, items: [{ type: "text", text, style: "" }] };
  openDialog({ node, table: state.view.header.id, actions });
}

/**
 * Returns a user's text, marked so that its direction cannot reorder the words beside it.
 * @param {string} text
 */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}
