// Where the snapshot lies: one worker writes it, and another reads it.

import { openDB } from "idb";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes Not a blob, which WebKit cannot always store. */
/** @typedef {{ wasm: Bytes, library: Bytes }} Unpacked What the memory belongs to. */

const STORE = "memory";

const open = () =>
  openDB("pyrules-snapshots", 1, { upgrade: (database) => database.createObjectStore(STORE) });

/** @param {string} name @param {Unpacked} runtime @param {Bytes} memory */
export async function writeSnapshot(name, runtime, memory) {
  const database = await open();
  const writes = [database.put(STORE, runtime, name), database.put(STORE, { memory }, [name])];
  await Promise.all(writes).finally(() => database.close());
}

/** @param {IDBValidKey} key */
async function read(key) {
  const database = await open();
  return database.get(STORE, key).finally(() => database.close());
}

/** @param {string} name @returns {Promise<Unpacked>} */
export const readRuntime = (name) => read(name);

/** @param {string} name @returns {Promise<Bytes>} */
export const readMemory = async (name) => (await read([name])).memory;

/** @param {Bytes[]} parts */
export async function checksum(...parts) {
  const digests = parts.map((bytes) => crypto.subtle.digest("SHA-256", bytes));
  return (await Promise.all(digests)).map((sum) => new Uint32Array(sum).join("-")).join("-");
}
