// A file on its way in. Python checks it a piece at a time, and its log waits here meanwhile.

import { LARGEST_FILE_MB } from "./backup.js";
import { dismiss, notify } from "./state.js";
import * as storage from "./storage.js";
import { ask } from "./table.js";

/** @type {string[]} */
let checked = [];

/** @param {File} file */
export async function preview(file) {
  // Python has the same limit, but would read that far before it refused.
  if (file.size > LARGEST_FILE_MB * 1e6) {
    throw new Error(`File: it is over the limit of ${LARGEST_FILE_MB} MB.`);
  }
  const pieces = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  const notice = { text: `Reading ${file.name}…`, lasting: true };
  notify(notice);
  checked = [];
  try {
    let reply = await ask({ op: "preview", shelf: await storage.shelf(), file: true });
    while (reply.checked) {
      for (const entry of reply.checked) checked.push(entry);
      const { done, value } = await pieces.read();
      reply = await ask({ op: "recall", entries: done ? [] : [value] });
    }
    return reply;
  } finally {
    dismiss(notice);
  }
}

/**
 * Whole tables, from ones that give only the place of each entry among those checked.
 * @param {(Omit<Stored, "entries"> & { entries: [number, string | number][] })[]} tables
 * @returns {Stored[]}
 */
export function claim(tables) {
  const waiting = checked;
  checked = [];
  /** @param {string | number} entry */
  function text(entry) {
    const found = typeof entry === "string" ? entry : waiting[entry];
    if (!found) throw new Error("Nothing was imported. Choose the file again.");
    return found;
  }
  return tables.map((table) => ({
    ...table,
    entries: table.entries.map(([number, entry]) => [number, text(entry)]),
  }));
}
