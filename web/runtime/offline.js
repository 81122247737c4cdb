// Life on a tablet: the offline copy, its updates, and a screen that stays on.

import { Workbox } from "workbox-window";
import { ONE_FILE } from "./build.js";

/**
 * Keep a copy of the site on the device, and look for a newer one whenever the page is shown.
 * @param {object} listeners
 * @param {() => void} listeners.onReady Everything now works without a network.
 * @param {(apply: () => void) => void} listeners.onUpdate A new version waits for `apply`.
 */
export function watchOffline({ onReady, onUpdate }) {
  // Browsers keep offline copies only for https and localhost.
  if (ONE_FILE || !navigator.serviceWorker) return;
  const workbox = new Workbox("sw.js");

  async function apply() {
    const { waiting } = await navigator.serviceWorker.ready;
    // Another tab may have made the switch already.
    if (!waiting) return location.reload();
    waiting.addEventListener("statechange", () => {
      if (waiting.state === "activated") location.reload();
    });
    workbox.messageSkipWaiting();
  }

  workbox.addEventListener("waiting", () => onUpdate(apply));
  navigator.serviceWorker.ready.then(() => onReady());
  // Without a network these fail, and the copy in hand stays in use.
  workbox.register({ immediate: true }).catch(console.warn);
  whenShown(() => workbox.update().catch(console.warn));
}

/** Keep the screen on while the page is in view. */
export function keepAwake() {
  // A device may refuse, as on a low battery, and it lets go whenever the page is hidden.
  const request = () => navigator.wakeLock?.request("screen").catch(console.warn);
  request();
  whenShown(request);
  // Safari grants it only after a touch.
  addEventListener("click", request, { once: true });
}

/** @param {() => void} act */
function whenShown(act) {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) act();
  });
}
