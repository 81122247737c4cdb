// A shared link, with its QR code.

/** @import * as protocol from "../../protocol" */

import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";

// The most that a QR code holds.
const QR_BYTES = 2953;

/** @param {{ node: protocol.Link }} props */
export function Link({ node }) {
  // A path on this device would be of no use to anyone else, and is not theirs to see.
  if (!location.protocol.startsWith("http")) {
    const steps = "In pyrules, open the table menu, choose “Paste a link”, and paste this:";
    return (
      <div class="stack link">
        <p>This copy has no web address, so send this message. It says how to open it.</p>
        <Copy name="Message" button="Copy the message" text={`${steps} ${node.fragment}`} />
      </div>
    );
  }
  const link = location.origin + location.pathname + node.fragment;
  return (
    <div class="stack link">
      <Code link={link} />
      <Copy name="Link" button="Copy the link" text={link} />
      <p class="hint">Open the link, or choose “Paste a link” in the table menu.</p>
    </div>
  );
}

/** @param {{ link: string }} props */
export function Code({ link }) {
  const code = useMemo(() => link.length <= QR_BYTES && encode(link, { border: 4 }), [link]);
  if (!code) return <p>This is too long for a QR code, but the link works.</p>;
  return (
    <svg class="qr" viewBox={`0 0 ${code.size} ${code.size}`} role="img">
      <title>QR code of the link</title>
      <path d={code.data.map(darkRuns).join("")} />
    </svg>
  );
}

/**
 * @param {boolean[]} row
 * @param {number} y
 */
function darkRuns(row, y) {
  const runs = [...row.map(Number).join("").matchAll(/1+/g)];
  return runs.map(({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`).join("");
}

/** @param {{ name: string, button: string, text: string }} props */
export function Copy({ name, button, text }) {
  const [label, setLabel] = useState(button);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setLabel("Copied"),
      () => setLabel("The browser refused: copy it from the box"),
    );
  return (
    <>
      <input
        type="text"
        readOnly
        aria-label={name}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      {navigator.clipboard && (
        <button type="button" class="primary" onClick={copy}>
          {label}
        </button>
      )}
    </>
  );
}
