// Where the snapshot's bytes lie: written by the worker, read by the page.

import { openDB } from "idb";

const STORE = "memory";

const open = () =>
  openDB("pyrules-snapshots", 1, { upgrade: (database) => database.createObjectStore(STORE) });

/** @param {string} name @param {Uint8Array<ArrayBuffer>} memory */
export async function writeMemory(name, memory) {
  const database = await open();
  await database.put(STORE, memory, name).finally(() => database.close());
}

/** @param {string} name @returns {Promise<Uint8Array<ArrayBuffer> | undefined>} */
export async function readMemory(name) {
  const database = await open();
  return database.get(STORE, name).finally(() => database.close());
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export async function checksum(memory) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", memory)).join("-");
}
