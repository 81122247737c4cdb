// What lets the page be drawn before Python is up: the seat, the table and the last view.

/** @import { View } from "../protocol" */

import { attempt } from "../client/attempt.js";
import { FIRST_VIEW, VERSION } from "./runtime/build.js";

/** @typedef {"gm" | "players"} Seat */

const VIEW = "pyrules-view";
const TAB = "pyrules-tab";
/** Set while any tab is in the player view, or was when it closed. Such a tab holds this lock. */
const PLAYERS = "pyrules-players";
const PAUSE_MS = 250;

/** @type {{ slot?: number, players?: boolean, screen?: string }} */
const thisTab = attempt(() => JSON.parse(sessionStorage[TAB])) ?? {};
/** @type {{ version: string, slot: number, view: Required<View> } | undefined} */
const saved = attempt(() => JSON.parse(localStorage[VIEW]));

/** The table that this tab had open before a reload, whatever other tabs have done. */
export const lastSlot = thisTab.slot;

/** The name of the shared screen that this tab opened before a reload. */
export const screenName = thisTab.screen;

/** Whoever loads the page may be a player, for as long as the players have any tab of it. */
export let seat = /** @type {Seat} */ (thisTab.players || playersHaveDevice() ? "players" : "gm");

let timer = 0;
let flush = () => {};
/** @type {(() => Promise<unknown>) | undefined} */
let unlock;

function playersHaveDevice() {
  return Boolean(attempt(() => localStorage[PLAYERS]));
}

/** @returns {Required<View>} */
export function startingView() {
  const fits = saved?.version === VERSION && saved.slot === (lastSlot ?? saved.slot);
  if (fits && saved.view.header.seat === seat) return saved.view;
  return { ...FIRST_VIEW, header: { ...FIRST_VIEW.header, seat } };
}

/** @param {Seat} next */
export async function rememberSeat(next) {
  seat = next;
  flush = () => {};
  thisTab.players = next === "players";
  attempt(() => sessionStorage.setItem(TAB, JSON.stringify(thisTab)));
  if (next === "players") {
    if (!playersHaveDevice()) attempt(() => localStorage.removeItem(VIEW));
    attempt(() => localStorage.setItem(PLAYERS, "yes"));
    unlock ??= holdLock();
  } else if (unlock) {
    await unlock();
    unlock = undefined;
    const locks = await navigator.locks?.query().catch(console.warn);
    const others = locks?.held?.some((lock) => lock.name === PLAYERS);
    if (!others) attempt(() => localStorage.removeItem(PLAYERS));
  }
}

/** @param {string} screen */
export function rememberScreen(screen) {
  attempt(() => sessionStorage.setItem(TAB, JSON.stringify(Object.assign(thisTab, { screen }))));
}

/** Returns a function that lets go. The browser lets go by itself when the tab closes. */
function holdLock() {
  let letGo = () => {};
  const held = new Promise((resolve) => {
    letGo = () => resolve(undefined);
  });
  const released = navigator.locks?.request(PLAYERS, { mode: "shared" }, () => held);
  const settled = released?.catch(console.warn);
  return async () => {
    letGo();
    await settled;
  };
}

// Locks need https. Without them, a tab in the player view sets the mark again when it is removed.
addEventListener("storage", ({ key, newValue }) => {
  if (key === PLAYERS && !newValue && seat === "players") rememberSeat(seat);
});

/**
 * @param {number} slot
 * @param {Required<View>} view
 */
export function rememberView(slot, view) {
  clearTimeout(timer);
  flush = () => {
    // Only once, or closing an old tab would put its view over a later one.
    flush = () => {};
    attempt(() => sessionStorage.setItem(TAB, JSON.stringify(Object.assign(thisTab, { slot }))));
    if (view.header.seat === "gm" && playersHaveDevice()) return;
    attempt(() => {
      localStorage.removeItem(VIEW); // So that no older view is left if this one does not fit.
      localStorage.setItem(VIEW, JSON.stringify({ version: VERSION, slot, view }));
    });
  };
  if (slot === thisTab.slot) timer = window.setTimeout(() => flush(), PAUSE_MS);
  else flush();
}

addEventListener("pagehide", () => flush());
