// The part of the GM's menu that opens a shared screen, invites phones and lists them.

/** @import { Group } from "../../protocol" */
/** @import { Guest, Invited } from "./guests.js" */

import { useEffect, useState } from "preact/hooks";
import { isolated, openDialog, state, update } from "../../client/state.js";
import { PING_MS } from "../../transport/limits.js";
import { ONE_FILE } from "../runtime/build.js";
import { guests, remove } from "./guests.js";
import { Pairing } from "./Pairing.jsx";
import { openScreen } from "./screen.js";

const ONLY_HERE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @type {{ node: Group, invited: Invited } | undefined} The dialog that pairs, and with whom. */
let pairing;

export function Seats() {
  if (state.view.header.seat !== "gm") return null;
  if (!pairing || state.dialog?.node !== pairing.node) return <Menu />;
  const { node, invited } = pairing;
  const close = () => state.dialog?.node === node && update({ dialog: null });
  return (
    <>
      <Pairing invited={invited} onJoined={close} />
      <p class="hint">Both devices must be on the same Wi-Fi or hotspot. {addressNote()}</p>
    </>
  );
}

function addressNote() {
  if (ONLY_HERE.test(location.hostname)) {
    return "Other devices cannot open this address: open join.html on a published copy, and paste the invitation there.";
  }
  return isSecureContext ? "" : "Without https, they cannot keep the page for use offline.";
}

/**
 * @param {string} name
 * @param {string} who
 */
function startPairing(name, who) {
  const table = state.view.header.id;
  const title = who ? `Invite ${isolated(name)}` : "Pair a screen";
  /** @type {Group} */
  const node = { type: "group", style: "", title, items: [{ type: "slot", name: "seats" }] };
  pairing = { node, invited: { name, who, table } };
  openDialog({ node, table });
}

function Menu() {
  const [listing, setListing] = useState(false);
  const players = state.view.cast.filter((row) => row.shown === "whole");
  if (ONE_FILE) {
    return <p class="hint">A shared screen and phones need the hosted page, not the one file.</p>;
  }
  return (
    <section class="menu seats">
      <h3>Screens and phones</h3>
      <button type="button" onClick={openScreen}>
        Open a shared screen
      </button>
      <button type="button" onClick={() => startPairing("A screen", "")}>
        Pair a screen
      </button>
      <button type="button" aria-expanded={listing} onClick={() => setListing(!listing)}>
        Invite a player
      </button>
      {listing && (
        <div class="row">
          {!players.length && <p>Add a character that the players can see, then invite them.</p>}
          {players.map(({ id, name }) => (
            <button type="button" key={id} onClick={() => startPairing(name, id)}>
              Invite {isolated(name)}
            </button>
          ))}
        </div>
      )}
      {guests.size > 0 && <Guests />}
    </section>
  );
}

function Guests() {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), PING_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <ul aria-label="Paired devices">
      {[...guests].map((guest) => (
        <li key={guest.connection} class="row">
          <b>{guest.name}</b>
          <small>{standing(guest)}</small>
          <button type="button" aria-label={`Remove ${guest.name}`} onClick={() => remove(guest)}>
            Remove
          </button>
        </li>
      ))}
    </ul>
  );
}

/** @param {Guest} guest */
function standing(guest) {
  if (guest.isSilent()) return "asleep or out of reach";
  return guest.who && guest.table !== state.view.header.id ? "at another table" : "connected";
}
