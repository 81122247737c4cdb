// Starts Python and hands back the one door to the rules.

import { download, StartError } from "./download.js";
import * as snapshot from "./snapshot.js";
import { TOO_OLD } from "./too-old.js";

// The first answer, and a tap that was waiting for it, come before any work for the next visit.
const SETTLE_MS = 300;

// The late imports take turns with taps: this long at work, and then this long at rest.
const WORK_MS = 4;
const REST_MS = 20;

const REPORT_EVERY_MS = 200;

/**
 * Rejects with a message for the player, and may then be called again.
 * @param {(fraction: number, text: string) => void} onProgress
 * @returns {Promise<import("./engine/interpreter.js").Handle>}
 */
export async function startPython(onProgress) {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Error(TOO_OLD);
  try {
    const resumed = await snapshot.resume();
    const handle = resumed ?? (await startNormally(onProgress));
    globalThis.pyrules = { handle, fromSnapshot: Boolean(resumed) };
    return handle;
  } catch (cause) {
    if (cause instanceof StartError) throw cause;
    if (cause instanceof WebAssembly.CompileError) throw new Error(TOO_OLD, { cause });
    const reason = String(cause).trim().split("\n").at(-1);
    throw new Error(`The rules could not be started (${reason}).`, { cause });
  }
}

/** @param {(fraction: number, text: string) => void} onProgress */
async function startNormally(onProgress) {
  const report = paced((fraction) => onProgress(0.8 * fraction, "Loading the rules"));
  const { wheels, ...runtime } = await download(report);
  onProgress(0.9, "Opening the rules");
  const { handle, installed, lateImports } = await pyrulesEngine.install(runtime, wheels);
  setTimeout(() => snapshot.prepare(runtime, installed), SETTLE_MS);
  setTimeout(() => runBetweenTaps(lateImports), SETTLE_MS);
  return handle;
}

/** @param {Iterator<unknown>} steps */
function runBetweenTaps(steps) {
  const end = performance.now() + WORK_MS;
  while (performance.now() < end) if (steps.next().done) return;
  setTimeout(() => runBetweenTaps(steps), REST_MS);
}

/**
 * Each report redraws the page, and there is one for every chunk that arrives. Pass on a few.
 * @param {(fraction: number) => void} report
 * @returns {typeof report}
 */
function paced(report) {
  let last = performance.now();
  return (fraction) => {
    if (performance.now() - last < REPORT_EVERY_MS) return;
    last = performance.now();
    report(fraction);
  };
}
