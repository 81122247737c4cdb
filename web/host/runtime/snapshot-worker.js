// Makes and stores the snapshot, away from the page's thread.

import { checksum, writeSnapshot } from "./snapshot-store.js";

addEventListener("message", async ({ data }) => {
  try {
    // Pyodide must know an iPad here as it does in the page. But a worker has no touch points,
    // and its platform is "iPad" where the page's is "MacIntel".
    for (const [name, value] of Object.entries(data.device)) {
      Object.defineProperty(navigator, name, { value });
    }
    // importScripts alone would download it again from a host that does not allow caching.
    const engine = await fetch(data.engine, { cache: "force-cache" });
    importScripts(URL.createObjectURL(await engine.blob()));
    const { memory, size } = await pyrulesEngine.makeSnapshot(data.runtime, data.installed);
    const { body } = await fetch(data.wasm, { cache: "force-cache" });
    const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
    const wasm = new Uint8Array(await unpacked.arrayBuffer());
    const { library } = data.runtime;
    await writeSnapshot(data.name, { wasm, library }, memory);
    const checksums = { runtime: await checksum(wasm, library), memory: await checksum(memory) };
    postMessage({ checksums, size });
  } catch (error) {
    console.warn("No snapshot was made, so the next start will be a normal one.", error);
    postMessage(null);
  }
});
