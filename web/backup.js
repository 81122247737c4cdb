// Files for the user. A backup is put together from the stored text, so it needs no Python.

import * as storage from "./storage.js";

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts) {
  const type = name.endsWith(".json") ? "application/json" : "text/markdown";
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** One file for all the tables, but one apart for each that would stop it from being imported. */
export async function backUp() {
  const labels = (await storage.shelf()).filter((label) => !label.deleted);
  if (!labels.length) throw new Error("There are no tables on this device yet.");
  const files = new Map();
  for (const label of labels) {
    const key = label.broken ? `unreadable ${label.slot}` : `format ${label.version}`;
    files.set(key, [...(files.get(key) ?? []), label]);
  }
  for (const together of files.values()) await save(together);
}

/** @param {Label[]} labels Tables of one format version. */
export async function save(labels) {
  const tables = await Promise.all(labels.map(text));
  const start = `{"format":"pyrules","version":${labels[0]?.version},"tables":[`;
  const day = new Date().toISOString().slice(0, 10);
  const kind = labels[0]?.broken ? "unreadable table" : "backup";
  download(`${kind} ${day}.pyrules.json`, [start, tables.join(",\n"), "]}\n"]);
}

/** @param {Label} label */
async function text({ slot }) {
  const { records, log } = await storage.read(slot, { withLog: true });
  const lines = Object.entries(records).map(([key, json]) => `${JSON.stringify(key)}:${json}`);
  return `{"records":{\n${lines.join(",\n")}\n},"log":[\n${log.join(",\n")}\n]}`;
}
