// Makes and stores the snapshot, away from the page's thread.

import { checksum, writeMemory } from "./snapshot-store.js";

addEventListener("message", async ({ data }) => {
  try {
    // Pyodide knows an iPad by this, which workers lack. Both sides must come to the same answer.
    Object.defineProperty(navigator, "maxTouchPoints", { value: data.maxTouchPoints });
    importScripts(data.engine);
    const memory = await pyrulesEngine.makeSnapshot(data.runtime, data.installed);
    await writeMemory(data.name, memory);
    postMessage({ checksum: await checksum(memory) });
  } catch (error) {
    console.warn("No snapshot was made, so the next start will be a normal one.", error);
    postMessage({});
  }
});
