// The GM's side of pairing: show an invitation, and take the reply by camera or as pasted text.

/** @import { Invitation, Invited } from "./guests.js" */

import { useEffect, useRef, useState } from "preact/hooks";
import { Code, Copy } from "../../client/widgets/Link.jsx";
import { PasteCode } from "../../device/PasteCode.jsx";
import { PAIRING_HELP } from "../../transport/peer.js";
import { inWords } from "../status.js";
import { closeCamera, lookForCodes, openCamera } from "./camera.js";
import { invite } from "./guests.js";

const PATIENCE_MS = 8000;

/** @param {{ invited: Invited, onJoined: () => void }} props */
export function Pairing({ invited, onJoined }) {
  // While the camera is on, a browser gives its real address, which works on more networks.
  const [asked, setAsked] = useState(false);
  const [invitation, setInvitation] = useState(/** @type {Invitation | null} */ (null));
  const [problem, setProblem] = useState("");
  const [accepted, setAccepted] = useState(false);

  useEffect(() => {
    if (!asked) return;
    const made = invite(invited);
    made.then(setInvitation, (error) => setProblem(inWords(error)));
    return () => made.then((old) => old.withdraw(), console.warn);
  }, [asked]);
  useEffect(() => {
    invitation?.joined.then(onJoined);
  }, [invitation]);

  /** @param {string} text */
  const accept = (text) =>
    invitation?.accept(text).then(
      () => setAccepted(true),
      (error) => setProblem(inWords(error)),
    );

  if (accepted) return <Connecting />;
  return (
    <div class="pairing">
      <section class="stack">
        <h3>1. They scan this with their camera</h3>
        {invitation && <Code link={invitation.link} />}
        {invitation && <Copy name="Invitation" button="Copy it" text={invitation.link} />}
        {!asked && (
          <button type="button" onClick={() => setAsked(true)}>
            Go on without the camera
          </button>
        )}
      </section>
      <section class="stack">
        <h3>2. They show their reply to this device</h3>
        <Scanner onSettled={() => setAsked(true)} onCode={invitation && accept} />
        {invitation && <PasteCode label="Or paste the reply" onCode={accept} />}
      </section>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** @param {{ onSettled: () => void, onCode: ((text: string) => void) | null }} props */
function Scanner({ onSettled, onCode }) {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  // The player is in front of the screen, to scan the invitation.
  const [front, setFront] = useState(true);
  const [problem, setProblem] = useState("");
  useEffect(() => {
    setProblem("");
    const opening = openCamera(front ? "user" : "environment");
    opening
      .then((srcObject) => video.current && Object.assign(video.current, { srcObject }))
      .catch((error) => setProblem(inWords(error)))
      .then(onSettled);
    return () => opening.then(closeCamera, console.warn);
  }, [front]);
  useEffect(
    () => (video.current && onCode ? lookForCodes(video.current, onCode) : undefined),
    [Boolean(onCode), problem],
  );
  return (
    <>
      {problem ? (
        <p>{problem} Have the reply sent to you, and paste it.</p>
      ) : (
        <video ref={video} class={front ? "mirrored" : ""} autoPlay muted playsInline />
      )}
      <button type="button" onClick={() => setFront(!front)}>
        Use the other camera
      </button>
    </>
  );
}

function Connecting() {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!slow) return <progress aria-label="Connecting" />;
  return (
    <p class="problem" role="alert">
      The two devices have not found each other. {PAIRING_HELP}
    </p>
  );
}
