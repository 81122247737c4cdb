// What controls can ask of the page itself.

import { backUp, LARGEST_FILE_MB } from "./backup.js";
import * as storage from "./storage.js";
import { ask, current, open, openLatest, otherTabs, refresh } from "./table.js";

/** @type {Record<string, (message: Message) => Promise<unknown>>} Each may return a reply. */
export const errands = {
  menu: async () => ask({ op: "menu", shelf: await storage.shelf(), slot: current.slot }),

  async play({ game, next }) {
    await openLatest({ preferred: current.slot, game });
    return next && ask(next);
  },

  async open({ slot }) {
    await storage.relabel(slot, { deleted: false });
    await open(slot);
  },

  async delete() {
    const { slot } = current;
    await storage.relabel(slot, { deleted: true });
    otherTabs.postMessage(slot);
    await refresh();
    return { deleted: slot };
  },

  erase: ({ slot }) => storage.erase(slot),
  backup: backUp,
  refresh,

  async file({ file }) {
    // Python has the same limit, but a file far over it could not even be handed across.
    if (file.size > LARGEST_FILE_MB * 1e6) {
      throw new Error(`File: it is over the limit of ${LARGEST_FILE_MB} MB.`);
    }
    return ask({ op: "preview", shelf: await storage.shelf(), file: await file.text() });
  },

  link: async ({ link }) => ask({ op: "preview", shelf: await storage.shelf(), inputs: { link } }),
};
