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

/** The name of this page's snapshot, and of its ticket. */
export const snapshotName = () => `pyrules-snapshot-${new URL(".", location.href).pathname}`;

/** The snapshot with the checksum that it has now, or nothing if it cannot be read. */
export async function readMemory() {
  try {
    const database = await open();
    /** @type {Uint8Array<ArrayBuffer> | undefined} */
    const memory = await database.get(STORE, snapshotName()).finally(() => database.close());
    return memory && { memory, checksum: await checksum(memory) };
  } catch (error) {
    console.warn(error);
  }
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export async function checksum(memory) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", memory)).join("-");
}
