// Remembers who is paired, since a reload ends every link and the GM must be told.

import { isolated, notify } from "../../client/state.js";

const KEY = "pyrules-paired";

/** @param {Iterable<{ name: string }>} guests */
export function rememberGuests(guests) {
  try {
    sessionStorage.setItem(KEY, [...guests].map(({ name }) => isolated(name)).join(", "));
  } catch {
    // Where storage is refused, only the notice is lost.
  }
}

/** Name the devices that were paired before a reload, if there were any. */
export function tellOfDropped() {
  try {
    const names = sessionStorage.getItem(KEY);
    const text = `The reload ended every link. Pair again from the table menu: ${names}.`;
    if (names) notify({ text, lasting: true });
    sessionStorage.removeItem(KEY);
  } catch {
    // Where storage is refused, nothing was remembered.
  }
}
