// Installing the app, and what it is.

/** @import { Group } from "../protocol" */

import { download, onAppleHomeScreen } from "../client/download.js";
import { notify, openDialog, state } from "../client/state.js";
import { backUp, saveForGm } from "./backup.js";
import { LICENCES_URL, ONE_FILE } from "./runtime/build.js";
import { status } from "./status.js";

const APP_FILE = "pyrules.html";

const installed = ONE_FILE || onAppleHomeScreen || matchMedia("(display-mode: standalone)").matches;

/** @type {(Event & { prompt?: () => void }) | undefined} The browser's own offer to install. */
let offer;
addEventListener("beforeinstallprompt", (event) => {
  offer = event;
});

/** @type {Group} */
const ADVICE = {
  type: "group",
  style: "",
  title: "Keep your tables safe",
  items: [{ type: "slot", name: "about" }],
};

/** Shown to the GM as soon as there is a cast to lose. */
export function InstallHint() {
  const { people, header } = state.view;
  if (installed || !people.length || header.seat !== "gm") return null;
  const show = () => openDialog({ node: ADVICE, table: header.id });
  return (
    <button type="button" class="quiet install" onClick={show}>
      Install to keep your tables safe
    </button>
  );
}

export function OfflineNote() {
  return status.offline && <p class="offline">Ready to use offline</p>;
}

export function About() {
  return (
    <div class="stack about">
      {installed ? (
        <p>Tables made in a browser tab? Back them up there, then choose “Import a file” here.</p>
      ) : (
        <Install />
      )}
      <p class="hint">
        {status.offline && "Ready to use offline. "}
        pyrules is unofficial, and the games belong to their makers.
      </p>
      <p class="row">
        {!ONE_FILE && (
          <a href={APP_FILE} download onClick={downloadApp}>
            Download the app as one file
          </a>
        )}
        <a href={LICENCES_URL} target="_blank" rel="noreferrer">
          Licences
        </a>
      </p>
    </div>
  );
}

/**
 * The offline copy does not hold this file, and the link alone would fail in silence.
 * @param {Event} event
 */
async function downloadApp(event) {
  event.preventDefault();
  notify({ text: "Fetching the file…" });
  try {
    const response = await fetch(APP_FILE);
    if (response.ok) download([new File([await response.blob()], APP_FILE)]);
    else
      notify({ text: `This site does not have the file (error ${response.status}).`, bad: true });
  } catch {
    notify({ text: "The file could not be fetched. It needs a connection.", bad: true });
  }
}

function Install() {
  return (
    <>
      <p>
        Your tables are kept only in this browser, and Safari clears a site that has not been used
        for seven days. An app on the home screen is spared, but starts with storage of its own.
      </p>
      <ol>
        <li>Back up your tables.</li>
        <li>In the browser's Share or main menu, choose “Add to Home Screen” or “Install”.</li>
        <li>Open the app. If it is empty, choose “Import a file” in its table menu.</li>
      </ol>
      <div class="menu">
        <button type="button" onClick={() => saveForGm(backUp)}>
          Back up now
        </button>
        {offer && (
          <button type="button" onClick={() => offer?.prompt?.()}>
            Install
          </button>
        )}
      </div>
    </>
  );
}
