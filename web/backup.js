// Files for the user. A backup is put together from the stored text, so it needs no Python.

import { notify, state } from "./state.js";
import * as storage from "./storage.js";
import { thisTab } from "./tab-memory.js";

/** The most that can be imported. */
export const LARGEST_FILE_MB = 100;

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

export async function backUp() {
  if (state.view.bar.players || thisTab().players) askForGm(saveAll);
  else await saveAll();
}

/** @param {Label} label */
export async function saveUnreadable(label) {
  const run = async () => save("unreadable table", label.version, [await text(label)]);
  if (thisTab().players) askForGm(run);
  else await run();
}

/** @param {() => Promise<void>} saveHidden */
function askForGm(saveHidden) {
  const run = () => saveHidden().catch((error) => notify({ text: error.message, bad: true }));
  const text = "That file holds all that is hidden from the players.";
  notify({ text, action: { label: "I am the GM", run } });
}

/** One file for all the tables, but one apart for each that would stop it from being imported. */
async function saveAll() {
  const labels = (await storage.shelf()).filter((label) => !label.deleted);
  if (!labels.length) throw new Error("There are no tables on this device yet.");
  /** @type {Map<number, string[]>} */
  const byVersion = new Map();
  for (const label of labels) {
    const table = await text(label);
    if (label.broken || !isJson(table)) save("unreadable table", label.version, [table]);
    else byVersion.set(label.version, [...(byVersion.get(label.version) ?? []), table]);
  }
  for (const [version, tables] of byVersion) {
    const apart = new Blob(tables).size > LARGEST_FILE_MB * 0.99e6;
    for (const part of apart ? tables.map((one) => [one]) : [tables]) save("backup", version, part);
  }
}

/**
 * @param {string} kind
 * @param {number} version
 * @param {string[]} tables
 */
function save(kind, version, tables) {
  const start = `{"format":"pyrules","version":${version},"tables":[`;
  const day = new Date().toLocaleDateString("sv"); // Year first, and by the local clock.
  const file = new Blob([start, tables.join(",\n"), "]}\n"]);
  download(`${kind} ${day}.pyrules.json`, [file]);
  if (file.size > LARGEST_FILE_MB * 1e6) {
    const text = `One table is over ${LARGEST_FILE_MB} MB, too big to be imported again.`;
    notify({ text, bad: true, lasting: true });
  }
}

/** @param {Label} label */
async function text({ slot }) {
  const { records, log } = await storage.read(slot, { withLog: true });
  const lines = Object.entries(records).map(([key, json]) => `${JSON.stringify(key)}:${json}`);
  return `{"records":{\n${lines.join(",\n")}\n},"log":[\n${log.join(",\n")}\n]}`;
}

/** @param {string} table */
function isJson(table) {
  try {
    return Boolean(JSON.parse(table));
  } catch {
    return false;
  }
}
