// A rating as rows of five dots. Its figure is the control for a keyboard and a screen reader.

/** @import * as protocol from "../../protocol" */

import { useId } from "preact/hooks";
import { Name } from "./controls.jsx";
import { useBox } from "./values.js";

const IN_A_ROW = 5;

/** @param {{ node: protocol.Number, count: number }} props */
export function Dots({ node, count }) {
  const id = useId();
  const { value, set, box } = useBox(node, (text) => (text === "" ? null : Number(text)));
  /** @param {MouseEvent & { currentTarget: HTMLElement }} event */
  function tap({ clientX, clientY, currentTarget }) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const across = Math.min(count, IN_A_ROW);
    const row = partAt((clientY - top) / height, count / across);
    const dot = (row - 1) * across + partAt((clientX - left) / width, across);
    // A tap on the last full dot empties it, so that 0 can be reached.
    set(dot === value ? dot - 1 : dot);
  }
  return (
    <div class="dots">
      <Name node={node} id={id} />
      <button
        type="button"
        class="marks"
        tabIndex={-1}
        aria-hidden="true"
        style={{ "--count": count, "--full": Math.min(Math.max(value ?? 0, 0), count) }}
        onClick={tap}
      />
      <input
        type="number"
        inputMode={node.min < 0 ? undefined : "numeric"}
        aria-labelledby={id}
        min={node.min}
        max={node.max}
        onFocus={(event) => event.currentTarget.select()}
        {...box}
      />
    </div>
  );
}

/**
 * Returns which of so many equal parts, counted from 1, lies at this share of the way.
 * @param {number} share
 * @param {number} parts
 */
function partAt(share, parts) {
  return Math.min(Math.max(Math.ceil(share * parts), 1), parts);
}
