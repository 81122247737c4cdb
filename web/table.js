// The open table: each request goes to Python, and its changes are stored before they are shown.

import { saveUnreadable } from "./backup.js";
import { notify, state, update } from "./state.js";
import * as storage from "./storage.js";
import { remember, thisTab } from "./tab-memory.js";

/** Tells the other tabs which table has changed. */
export const otherTabs = new BroadcastChannel("pyrules");

export const current = { slot: 0, revision: 0, places: /** @type {Open} */ ({}) };

// These only add to a table. Any other would act on what another tab did, and the user never saw.
const REPEATABLE = ["roll", "face", "typed_face", "throw_rest", "add", "add_npc"];

/** Python holds a change that storage does not, and nothing may be built on it. */
let ahead = false;

/** @type {(request: Message) => Open} */
let python;

/** @param {typeof python} handle */
export function connect(handle) {
  python = handle;
}

/**
 * Ask Python, and return its last reply. What could not be stored is rolled back.
 * @param {Message} request
 * @returns {Promise<Open>}
 */
export async function ask(request, tries = 3) {
  const { slot } = current;
  try {
    if (ahead) await refresh();
    if (slot === current.slot) return await converse(request, slot);
  } catch (error) {
    const stale = error instanceof storage.StaleError;
    if (!stale) storage.disconnect();
    ahead = true;
    await refresh().catch(console.warn);
    if (!stale) throw notSaved(error);
  }
  if (slot !== current.slot) throw new Error("That table was deleted or replaced in another tab.");
  if (tries && REPEATABLE.includes(request.op)) return ask(request, tries - 1);
  throw new Error("That was not done: another tab had changed this table. It is now up to date.");
}

/**
 * @param {Message} request
 * @param {number} slot
 */
async function converse(request, slot) {
  let reply = python(request);
  if (request.op === "new" && !reply.error) {
    const [added = 0] = await storage.add([reply.writes.table]);
    Object.assign(current, { slot: added, revision: 0, places: {} });
    ahead = false;
    return reply;
  }
  for (;;) {
    await store(slot, reply.writes ?? {});
    if (!reply.wants) return reply;
    reply = python({ op: "recall", entries: await storage.entries(slot, reply.wants) });
  }
}

/**
 * @param {number} slot
 * @param {{ table?: Stored, places?: Record<string, string> }} writes
 */
async function store(slot, writes) {
  if (writes.table) {
    await storage.commit(slot, current.revision, writes);
    current.revision += 1;
    otherTabs.postMessage(slot);
  } else if (writes.places) {
    // Where the user is can be shown at once: it is not yet a change to the table.
    storage.commit(slot, current.revision, writes).catch((error) => {
      storage.disconnect();
      notify({ text: notSaved(error).message, bad: true, lasting: true });
    });
  }
  Object.assign(current.places, writes.places);
}

/** @param {unknown} error */
export function notSaved(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const why = full ? "this device's storage is full" : `the browser's storage failed (${error})`;
  return new Error(`That was not saved: ${why}. Everything before it is safe.`);
}

/** @param {Open} reply */
export function show(reply, /** @type {Partial<typeof state>} */ also = {}) {
  const view = { ...state.view, ...reply.view };
  update({ view, unfinished: reply.unfinished ?? state.unfinished, ...also });
  remember(current.slot, view);
}

/**
 * Open a stored table. One that cannot be read is kept as it is, and offered as a download.
 * @param {number} slot
 * @returns {Promise<boolean>}
 */
export async function open(slot) {
  const { label, records, places: stored } = await storage.read(slot);
  if (!label || label.deleted) return false;
  // Each tab keeps its own place at a table that both have open.
  const places = slot === current.slot ? current.places : stored;
  const players = Boolean(thisTab().players);
  const request = { op: "open", version: label.version, records, places, players };
  const reply = await converse(request, slot);
  const broken = Boolean(reply.error);
  if (slot !== current.slot || broken) {
    storage.relabel(slot, broken ? { broken } : { broken, opened: Date.now() }).catch(console.warn);
  }
  if (broken) {
    const why = reply.error.text ?? reply.error.message;
    const action = { label: "Download it", run: () => saveUnreadable(label) };
    const text = `“${label.name}” cannot be opened, and is kept as it is. ${why}`;
    notify({ text, bad: true, lasting: true, action });
    return false;
  }
  Object.assign(current, { slot, revision: label.revision, places });
  ahead = false;
  show(reply);
  if (reply.notice) notify(reply.notice);
  return true;
}

/**
 * Open the table in `preferred`, or else the latest that opens, or else a new one.
 * @param {{ preferred?: number, game?: string }} wanted
 */
export async function openLatest({ preferred, game }) {
  const labels = (await storage.shelf()).filter((label) => !game || label.game === game);
  labels.sort((a, b) => Number(b.slot === preferred) - Number(a.slot === preferred));
  for (const { slot } of labels) if (await open(slot)) return;
  const reply = await converse({ op: "new", inputs: game ? { game } : {} }, 0);
  if (reply.error) throw new Error(reply.error.message);
  // A tab that the players hold stays theirs, or its menu would lead them to the GM's tables.
  const veiled =
    thisTab().players && (await converse({ op: "player_view", on: true }, current.slot));
  show(veiled ? { view: { ...reply.view, ...veiled.view } } : reply);
}

/** Read the table again, as it is stored. */
export function refresh() {
  return openLatest({ preferred: current.slot });
}
