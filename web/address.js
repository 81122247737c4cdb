// The address bar: shared links come in by it, and Back closes what is open instead of leaving.

import { send } from "./send.js";
import { state, update } from "./state.js";

const HOME = "play";

export function watchAddress() {
  takeLink();
  addEventListener("popstate", () => {
    if (takeLink()) return;
    if (state.dialog) update({ dialog: null });
    else if (state.view.bar.tab !== HOME) send({ op: "go", tab: HOME });
  });
}

/** Call after each drawing, so that Back has a step to take whenever something is open. */
export function leaveWayBack() {
  const away = state.dialog || state.view.bar.tab !== HOME;
  // A step taken while a link is in the address would leave the link behind it, to be read again.
  if (away && !history.state?.away && !hasLink()) history.pushState({ away: true }, "");
}

const hasLink = () => location.hash.includes("=");

function takeLink() {
  if (!hasLink()) return false;
  // It stays in the address until it has been read, so a failed start does not lose it.
  send({ errand: "link", link: location.hash }).then(() => {
    history.replaceState(history.state, "", location.href.split("#")[0]);
    leaveWayBack();
  });
  return true;
}
