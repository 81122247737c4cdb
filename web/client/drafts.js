// Text that is being typed. It is kept on the device until the host has taken it.

/** @import { Command, Header } from "../protocol" */

import { forgetAnswers, resumeDialog } from "./answers.js";
import { attempt } from "./attempt.js";
import { send } from "./connection.js";
import { state } from "./state.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Command} command It would save the text, and it names the table.
 * @property {Header["seat"]} seat Only this seat may send it.
 * @property {boolean} precious Kept even when it is refused. A refused number is not.
 * @property {string} [problem] Why it was refused.
 */

const PREFIX = "pyrules-draft ";

/** @type {Map<string, Draft>} */
const drafts = new Map();
/** @type {Map<string, (draft: Draft | undefined) => void>} */
const watchers = new Map();
/** @type {WeakSet<Draft>} */
const sending = new WeakSet();

/**
 * Returns the name of the draft for one field of one table, as typed from one seat.
 * @param {Command} command
 * @param {Header["seat"]} seat
 */
export const draftKey = (command, seat) => `${PREFIX}${seat} ${JSON.stringify(command)}`;

/** @param {string} key */
export const getDraft = (key) => drafts.get(key);

/**
 * @param {string} key
 * @param {Draft | undefined} draft With none, the draft is dropped.
 */
export function setDraft(key, draft) {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  watchers.get(key)?.(draft);
  if (draft) attempt(() => localStorage.setItem(key, JSON.stringify(draft)));
  else attempt(() => localStorage.removeItem(key));
}

/**
 * @param {string} key
 * @param {(draft: Draft | undefined) => void} watcher
 * @returns {() => void} Stops watching.
 */
export function watchDraft(key, watcher) {
  watchers.set(key, watcher);
  return () => watchers.delete(key);
}

/** @param {string} key */
export async function sendDraft(key) {
  const draft = drafts.get(key);
  if (!draft || sending.has(draft) || draft.seat !== state.view.header.seat) return;
  sending.add(draft);
  const { error } = await send(draft.command);
  if (drafts.get(key) !== draft) return; // The user has typed on.
  setDraft(key, error && draft.precious ? { ...draft, problem: error.text } : undefined);
}

/**
 * Send what was left half typed at this table by this seat, and open its dialog again.
 * @param {Header} header
 */
export function resumeDrafts({ id, seat }) {
  for (const [key, draft] of storedDrafts()) {
    if (draft.command.table !== id || draft.seat !== seat || drafts.has(key)) continue;
    setDraft(key, draft);
    if (!draft.problem) sendDraft(key);
  }
  queueMicrotask(resumeDialog); // The page is in the middle of being drawn.
}

/** @returns {[string, Draft][]} */
function storedDrafts() {
  const ours = () => Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  return attempt(() => ours().map(([key, json]) => [key, JSON.parse(json)])) ?? [];
}

/**
 * Forget all that any seat left half typed at a table that has been erased or replaced.
 * @param {string} table
 */
export function forgetDrafts(table) {
  for (const [key, { command }] of storedDrafts()) {
    if (command.table === table) setDraft(key, undefined);
  }
  forgetAnswers(table);
}
