// What widgets take from their surroundings.

import { createContext } from "preact";
import { send } from "../send.js";

/** Where a control's message goes. A question in a dialog collects its own. */
export const Send = createContext(send);

export const People = createContext(/** @type {Person[]} */ ([]));

/** The level of the next heading. */
export const Level = createContext(2);
