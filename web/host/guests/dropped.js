// Remembers who is paired, since a reload ends every link and the GM must be told.

import { attempt } from "../../client/attempt.js";
import { isolated, notify } from "../../client/state.js";

const KEY = "pyrules-paired";

/** @param {Iterable<{ name: string }>} guests */
export function rememberGuests(guests) {
  const names = [...guests].map(({ name }) => isolated(name)).join(", ");
  attempt(() => sessionStorage.setItem(KEY, names));
}

/** Name the devices that were paired before a reload, if there were any. */
export function tellOfDropped() {
  const names = attempt(() => sessionStorage.getItem(KEY));
  const text = `The reload ended every link. Pair again from the table menu: ${names}.`;
  if (names) notify({ text, lasting: true });
  attempt(() => sessionStorage.removeItem(KEY));
}
