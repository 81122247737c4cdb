// Reads, sums and compiles the snapshot while the page's own thread is drawing.
//
// It sends the interpreter first, so that the page can set that up while the memory is read.

import { checksum, readMemory, readRuntime } from "./snapshot-store.js";

/** @param {string} name */
async function send(name) {
  const { wasm: code, library } = await readRuntime(name);
  const [wasm, sum] = await Promise.all([WebAssembly.compile(code), checksum(code, library)]);
  postMessage({ value: { wasm, library }, checksum: sum }, { transfer: [library.buffer] });
  const memory = await readMemory(name);
  postMessage({ value: memory, checksum: await checksum(memory) }, { transfer: [memory.buffer] });
}

send(self.name).catch((error) => {
  console.warn("Starting without the snapshot.", error);
  postMessage(null);
});
