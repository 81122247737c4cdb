// The phones and screens that are paired with this page, and the invitations that pair them.

/** @import { Peer } from "../../transport/peer.js" */

import { protocol } from "build-facts";
import { isolated, notify, redraw } from "../../client/state.js";
import { readCode, writeCode } from "../../transport/codes.js";
import { newPeer } from "../../transport/peer.js";
import { samePage } from "../../transport/same-page.js";
import { serve } from "../../transport/serving.js";
import { host } from "../host.js";
import { rememberGuests } from "./dropped.js";
import { giveSeat, newName, takeSeat } from "./seating.js";

/** @typedef {{ name: string, who: string, table: string }} Invited With no `who`, a screen. */
/** @typedef {Invited & ReturnType<typeof serve> & { connection: string, peer: Peer }} Guest */

/** @type {Set<Guest>} */
export const guests = new Set();

/**
 * Make an invitation that works once. Rejects with a message for the user.
 * @param {Invited} invited
 */
export async function invite(invited) {
  const [id, peer] = [newName(), newPeer()];
  const sdp = await peer.describe().catch((error) => {
    peer.close();
    throw error;
  });
  const code = await writeCode("invitation", { id, protocol, sdp });
  let [isUsed, isOpen] = [false, false];
  return {
    link: new URL(`join.html#${code}`, location.href).href,

    /** @param {string} text The other device's reply. Rejects with a message for the user. */
    async accept(text) {
      const reply = await readCode("reply", text);
      if (reply.id !== id) throw new Error("That is the reply to another invitation.");
      if (isUsed) throw new Error("This invitation has been used. Start a new one.");
      isUsed = true;
      await peer.accept({ type: "answer", sdp: reply.sdp });
    },

    joined: peer.opened.then(() => {
      isOpen = true;
      return admit(invited, `guest-${id}`, peer);
    }),

    withdraw: () => isOpen || peer.close(),
  };
}

/** @typedef {Awaited<ReturnType<typeof invite>>} Invitation */

/**
 * @param {Invited} invited
 * @param {string} connection
 * @param {Peer} peer
 */
async function admit(invited, connection, peer) {
  const { who, table } = invited;
  const name = isolated(invited.name);
  for (const old of guests) if (who && old.who === who && old.table === table) remove(old);
  const onFault = () => remove(guest, `${name} was removed: the device sent what it may not.`);
  const served = serve(samePage(host, connection), peer.wire, onFault);
  const guest = { ...invited, ...served, connection, peer };
  guests.add(guest);
  rememberGuests(guests);
  peer.closed.then(() => remove(guest, `${name} has left the table.`));
  const seat = who ? "player" : "players";
  const refusal = await giveSeat({ connection, seat, who, table, screen: !who });
  if (refusal) remove(guest, refusal);
  else notify({ text: `${name} has joined.` });
}

/**
 * @param {Guest} guest
 * @param {string} [why] To tell the GM.
 */
export function remove(guest, why) {
  if (!guests.delete(guest)) return;
  rememberGuests(guests);
  guest.stop();
  guest.peer.close();
  takeSeat(guest.connection);
  if (why) notify({ text: why });
  else redraw();
}
