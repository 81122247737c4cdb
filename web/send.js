// Every tap comes through here. They wait in order, so one made before Python is ready is kept.

import { download } from "./backup.js";
import { errands } from "./errands.js";
import { claim } from "./incoming.js";
import { notify, state, update } from "./state.js";
import * as storage from "./storage.js";
import { ask, current, notSaved, open, otherTabs, show } from "./table.js";

// No tap is behind these, so they leave dialogs and notices alone.
const REFRESH = { errand: "refresh" };
const GO_ON = { op: "go_on" };

export let release = () => {};
let queue = new Promise((resolve) => {
  release = () => {
    resolve(undefined);
    goOn();
  };
});
const unanswered = new Set();
let askedToPersist = false;

/**
 * @param {Message} message
 * @returns {Promise<unknown>} Settles once the answer is on screen.
 */
export async function send(message) {
  if (message.errand === "show") return update({ dialog: message.dialog });
  if (message.errand === "print") return print();
  const from = message === REFRESH || message === GO_ON ? undefined : state.dialog;
  // On Roll or in a dialog, a second tap before the first has landed is a bounce.
  const repeats = from && !message.file;
  const tap = message.op === "roll" ? "roll" : repeats ? JSON.stringify(message) : Symbol();
  if (unanswered.has(tap)) return queue;
  unanswered.add(tap);
  showBusy();
  queue = queue.then(async () => {
    await carryOut(message, from).catch((error) => {
      notify({ text: error.message, bad: true, lasting: true });
    });
    unanswered.delete(tap);
    goOn();
    showBusy();
  });
  return queue;
}

/** A long search comes a slice at a time, and any tap goes ahead of the next slice. */
function goOn() {
  if (!state.unfinished || unanswered.size) return;
  state.unfinished = false;
  send(GO_ON);
}

function showBusy() {
  document.documentElement.toggleAttribute("data-busy", unanswered.size > 0);
}

/**
 * @param {Message} message
 * @param {Widget | null | undefined} from The dialog that was open at the tap.
 */
async function carryOut(message, from) {
  const errand = errands[message.errand];
  const reply = /** @type {Open} */ ((await (errand ? errand(message) : ask(message))) ?? {});
  if (reply.error) return notify({ text: reply.error.text ?? reply.error.message, bad: true });

  if (reply.tables) await keep(claim(reply.tables));
  const switched = reply.view?.bar && reply.view.bar.players !== state.view.bar.players;
  show(reply.tables ? {} : reply, {
    dialog: reply.dialog ?? (state.dialog === from || switched ? null : state.dialog),
    notices: switched ? [] : state.notices.filter((n) => n.lasting || !n.bad || from === undefined),
    throws: state.throws + Number(Boolean(reply.thrown)),
  });
  if (reply.notice) notify(reply.notice);
  if (reply.deleted) {
    const run = () => send({ errand: "open", slot: reply.deleted });
    notify({ text: "The table is deleted.", action: { label: "Restore it", run } });
  }
  if (reply.download) download(reply.download.name, [reply.download.text]);
  if (state.view.people.length && !askedToPersist) {
    askedToPersist = true;
    navigator.storage?.persist?.().catch(console.warn);
  }
}

/** @param {Stored[]} tables */
async function keep(tables) {
  const [slot = 0] = await storage.add(tables).catch((error) => {
    update({ dialog: null }); // The file has been let go, so its preview leads nowhere.
    throw notSaved(error);
  });
  otherTabs.postMessage(null);
  await open(slot);
}

let refreshing = false;
async function catchUp() {
  if (refreshing) return;
  refreshing = true;
  await queue;
  refreshing = false;
  send(REFRESH);
}

otherTabs.onmessage = ({ data: slot }) => (slot ?? current.slot) === current.slot && catchUp();

// A tab in the background may be frozen: it misses messages, and Safari drops its connection.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) storage.disconnect();
  else catchUp();
});

/** Settles once every tap so far has been answered. */
export function whenIdle() {
  return queue;
}
