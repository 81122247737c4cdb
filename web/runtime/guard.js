// Runs inline in the hosted page, for what cannot wait until the app has arrived.

import { readMemory, snapshotName } from "./snapshot-store.js";

// A page opened from disk may not fetch its neighbours, and the one file needs none.
if (location.protocol === "file:") location.replace(`pyrules.html${location.hash}`);

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement && target.defer) {
      document.getElementById("not-loaded")?.removeAttribute("hidden");
    }
  },
  { capture: true },
);

// Reading the snapshot is the slowest part of a return visit, so it starts before anything else.
try {
  if (localStorage[snapshotName()]) globalThis.pyrulesEarlyRead = readMemory();
} catch {
  // Storage is forbidden, and the app will say so.
}
