// What controls can ask of the page itself.

import { backUp } from "./backup.js";
import { preview } from "./incoming.js";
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
  file: ({ file }) => preview(file),
  link: async ({ link }) => ask({ op: "preview", shelf: await storage.shelf(), inputs: { link } }),
};
