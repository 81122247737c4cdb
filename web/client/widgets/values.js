// How a control holds its value, and where a new value goes.

/** @import * as protocol from "../../protocol" */
/** @import { Draft } from "../drafts.js" */

import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { keepAnswer } from "../answers.js";
import { Answers, Seat, TableId, useSend } from "../context.js";
import { draftKey, getDraft, sendDraft, setDraft, watchDraft } from "../drafts.js";
import { withValue } from "../paths.js";

/** @typedef {Extract<protocol.Widget, { value: unknown }>} Control */
/** @typedef {{ currentTarget: HTMLInputElement | HTMLTextAreaElement }} Typing */

/**
 * Returns a name for the field that a control edits.
 * @param {Control | protocol.Ask} node
 */
export const fieldOf = (node) => JSON.stringify(node.send);

/**
 * A picker of one person holds a list, but sends one id.
 * @param {Control} node
 * @param {unknown} value
 */
function asSent(node, value) {
  const single = node.type === "people" && !node.several && Array.isArray(value);
  return single ? (value[0] ?? "") : value;
}

/**
 * Returns the command that sets a value. Where seats share the field, it says what was shown.
 * @param {protocol.Command} command
 * @param {unknown} value
 * @param {unknown} was
 */
function setting(command, value, was) {
  const isShared = command.op === "edit_sheet" || command.op === "edit_table";
  return withValue(isShared ? { ...command, was } : command, ["value"], value);
}

/**
 * A control's value. What the user has just set is shown until the host has answered.
 * @template {Control} C
 * @param {C} node
 * @returns {[C["value"], (value: C["value"]) => void]}
 */
export function useValue(node) {
  const send = useSend();
  const answer = useContext(Answers);
  const [pending, setPending] = useState(
    /** @type {{ value: C["value"], field: string } | null} */ (null),
  );
  const shown = pending && pending.field === fieldOf(node) ? pending.value : node.value;
  /** @param {C["value"]} value */
  async function set(value) {
    const mine = { value, field: fieldOf(node) };
    setPending(mine);
    if (node.answers) {
      keepAnswer(node, value, asSent(node, value));
      return answer?.(node.answers, asSent(node, value));
    }
    if (node.send) await send(setting(node.send, asSent(node, value), shown));
    setPending((latest) => (latest === mine ? null : latest));
  }
  return [shown, set];
}

/**
 * A box for typing. If it is `live` or in an ask, each keystroke sets its value. Otherwise its
 * text is a draft until the user leaves it.
 * @template {protocol.Number | protocol.Line | protocol.Counter} C
 * @param {C} node
 * @param {(text: string) => C["value"]} read
 */
export function useBox(node, read) {
  const [value, set] = useValue(node);
  const [table, seat] = [useContext(TableId), useContext(Seat)];
  const command = node.send && !node.live ? { ...node.send, table } : undefined;
  const key = command ? draftKey(command, seat) : "";
  const draft = useDraft(key);
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  /** @param {Typing} event */
  function onInput({ currentTarget: { value: text } }) {
    if (command) {
      const was = draft && "was" in draft.command ? draft.command.was : value;
      const saves = setting(command, read(text), was);
      setDraft(key, { text, command: saves, seat, precious: node.type === "line" });
    } else {
      setTyped(text);
      set(read(text));
    }
  }
  function finish() {
    setTyped(null);
    sendDraft(key);
  }
  const text = draft?.text ?? typed ?? String(value ?? "");
  return {
    value: draft ? read(draft.text) : value,
    /** @param {C["value"]} next */
    set(next) {
      if (draft) setDraft(key, undefined);
      set(next);
    },
    problem: draft?.problem,
    box: { value: text, onInput, onChange: finish, onBlur: finish },
  };
}

/**
 * Returns the draft of this name. It is sent when its box goes away.
 * @param {string} key
 * @returns {Draft | undefined}
 */
function useDraft(key) {
  const [, redraw] = useState(getDraft(key));
  useLayoutEffect(() => {
    if (!key) return;
    const stop = watchDraft(key, redraw);
    return () => {
      stop();
      if (!getDraft(key)?.problem) sendDraft(key);
    };
  }, [key]);
  return getDraft(key);
}
