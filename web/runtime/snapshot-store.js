// Where the snapshot's bytes lie: written by the worker, read by the page.

// The worker and the page have different addresses, so the key must not be relative to either.
const KEY = "/pyrules-snapshot";

/** @param {string} name @param {Uint8Array<ArrayBuffer>} memory */
export async function writeMemory(name, memory) {
  const cache = await caches.open(name);
  await cache.put(KEY, new Response(memory));
}

/** @param {string} cacheName */
export async function readMemory(cacheName) {
  const response = await caches.match(KEY, { cacheName });
  return response && new Uint8Array(await response.arrayBuffer());
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export async function checksum(memory) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", memory)).join("-");
}
