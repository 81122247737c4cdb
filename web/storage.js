// The tables in IndexedDB. Each has a slot; its records and log entries are JSON text from Python.

import { openDB } from "idb";

const PARTS = ["records", "log", "places"];

/** Another tab has changed the table since this one read it. */
export class StaleError extends Error {}

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let connection;

function database() {
  // With no version asked for, a database from a later release still opens, for a backup.
  connection ??= openDB("pyrules", undefined, {
    upgrade(db) {
      db.createObjectStore("shelf", { keyPath: "slot", autoIncrement: true });
      for (const part of PARTS) db.createObjectStore(part);
    },
    terminated: () => disconnect(),
    blocking: () => disconnect(),
  });
  connection.catch(() => disconnect());
  return connection;
}

/** The next use connects afresh. */
export function disconnect() {
  connection?.then((db) => db.close()).catch(() => {});
  connection = undefined;
}

/** @typedef {import("idb").IDBPTransaction<unknown, string[], "readwrite">} Writing */

/**
 * All of `work` is stored, or none of it.
 * @template T
 * @param {(tx: Writing) => Promise<T>} work
 */
async function write(work) {
  const tx = (await database()).transaction(["shelf", ...PARTS], "readwrite");
  const working = work(tx).catch((error) => {
    if (!tx.error) tx.abort();
    throw error;
  });
  const [worked, done] = await Promise.allSettled([working, tx.done]);
  if (worked.status === "rejected") throw tx.error ?? worked.reason;
  if (done.status === "rejected") throw done.reason;
  return worked.value;
}

/** @param {number} slot */
const within = (slot) => IDBKeyRange.bound([slot], [slot, []]);

/**
 * @param {Writing} tx
 * @param {string} part
 * @param {number} slot
 * @param {[string | number, string | null][]} items
 */
function putAll(tx, part, slot, items) {
  const store = tx.objectStore(part);
  for (const [key, text] of items) {
    const request = text === null ? store.delete([slot, key]) : store.put(text, [slot, key]);
    request.catch(() => {}); // The transaction reports it.
  }
}

/**
 * @param {Writing} tx
 * @param {number} slot
 * @param {Stored} table
 */
function putTable(tx, slot, table) {
  putAll(tx, "records", slot, Object.entries(table.records));
  putAll(tx, "log", slot, table.entries);
}

/** @returns {Promise<Label[]>} The most recently used first. */
export async function shelf() {
  const labels = await (await database()).getAll("shelf");
  return labels.sort((a, b) => b.opened - a.opened);
}

/**
 * Store whole tables. One that has the id of an older table puts that among the deleted.
 * @param {Stored[]} tables
 * @returns {Promise<number[]>} Their slots.
 */
export function add(tables) {
  return write(async (tx) => {
    const labels = tx.objectStore("shelf");
    const ids = tables.map((table) => table.label.id);
    for (const old of await labels.getAll()) {
      if (ids.includes(old.id)) await labels.put({ ...old, deleted: true });
    }
    const slots = [];
    for (const table of tables) {
      const slot = Number(await labels.add({ ...table.label, revision: 0, opened: Date.now() }));
      putTable(tx, slot, table);
      slots.push(slot);
    }
    return slots;
  });
}

/**
 * Store changes to a table, unless it has moved on from `revision`.
 * @param {number} slot
 * @param {number} revision
 * @param {{ table?: Stored, places?: Record<string, string> }} writes
 */
export function commit(slot, revision, { table, places = {} }) {
  return write(async (tx) => {
    if (table) {
      const label = await tx.objectStore("shelf").get(slot);
      if (label?.revision !== revision || label.deleted) throw new StaleError();
      putTable(tx, slot, table);
      const now = { revision: revision + 1, opened: Date.now() };
      await tx.objectStore("shelf").put({ ...label, ...table.label, ...now });
    }
    putAll(tx, "places", slot, Object.entries(places));
  });
}

/**
 * @param {number} slot
 * @param {Partial<Label>} changes
 */
export function relabel(slot, changes) {
  return write(async (tx) => {
    const label = await tx.objectStore("shelf").get(slot);
    if (label) await tx.objectStore("shelf").put({ ...label, ...changes });
  });
}

/** @param {number} slot */
export function erase(slot) {
  return write(async (tx) => {
    if (!(await tx.objectStore("shelf").get(slot))?.deleted) return;
    await tx.objectStore("shelf").delete(slot);
    for (const part of PARTS) await tx.objectStore(part).delete(within(slot));
  });
}

/**
 * A table as it was at one moment; its log only if asked for.
 * @param {number} slot
 */
export async function read(slot, { withLog = false } = {}) {
  const tx = (await database()).transaction(["shelf", ...PARTS]);
  /** @type {(part: string) => Promise<Record<string, string>>} */
  const byKey = async (part) => {
    const store = tx.objectStore(part);
    const range = within(slot);
    const [keys, texts] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return Object.fromEntries(keys.map((key, i) => [/** @type {string[]} */ (key)[1], texts[i]]));
  };
  /** @type {[Label | undefined, Record<string, string>, Record<string, string>, string[]]} */
  const [label, records, places, log] = await Promise.all([
    tx.objectStore("shelf").get(slot),
    byKey("records"),
    byKey("places"),
    withLog ? tx.objectStore("log").getAll(within(slot)) : [],
  ]);
  return { label, records, places, log };
}

/**
 * @param {number} slot
 * @param {number[]} numbers In rising order.
 * @returns {Promise<string[]>}
 */
export async function entries(slot, numbers) {
  const { store } = (await database()).transaction("log");
  const [first = 0, last = 0] = [numbers[0], numbers.at(-1)];
  if (last - first < numbers.length) {
    return store.getAll(IDBKeyRange.bound([slot, first], [slot, last]));
  }
  return (await Promise.all(numbers.map((n) => store.get([slot, n])))).filter(Boolean);
}
