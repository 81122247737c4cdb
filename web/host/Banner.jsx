// What stands above the table: loading, a failed start, a lost table, or a player's call.

import { whileBusy } from "../client/connection.js";
import { askUser, notify, state } from "../client/state.js";
import { Draw } from "../client/widgets/Widget.jsx";
import { backUp, exportStored, saveForGm } from "./backup.js";
import { python } from "./door.js";
import { enqueue } from "./queue.js";
import { inWords, status } from "./status.js";
import { leave } from "./table.js";
import { keep } from "./tasks.js";

export function Banner() {
  const { loading, failure, lost } = status;
  if (loading) {
    return (
      <section class="loading" aria-label="Loading">
        <progress aria-label={loading.text} value={loading.fraction} />
        <span>{loading.text}…</span>
        {loading.cancel && (
          <button type="button" class="small" onClick={loading.cancel}>
            Cancel
          </button>
        )}
      </section>
    );
  }
  if (lost) return <Lost />;
  if (!failure && state.view.call) {
    return (
      <section class="calls" aria-label="For you" aria-live="polite">
        <Draw node={state.view.call} />
      </section>
    );
  }
  return (
    failure && (
      <section class="failure" aria-label="pyrules could not start">
        <p role="alert">{failure.text}</p>
        <button type="button" class="primary" onClick={failure.retry}>
          Try again
        </button>
        <button type="button" onClick={() => saveForGm(backUp)}>
          Back up every table
        </button>
      </section>
    )
  );
}

function Lost() {
  const save = () => saveForGm(async () => exportStored(rescued()));
  const discard = () =>
    askUser("Discard this table?", "What this page still holds of it will be lost.", [
      { label: "Discard it", run: () => inTurn(leave) },
    ]);
  return (
    <section class="failure" aria-label="This table is no longer stored">
      <p role="alert">
        This table is gone from the browser's storage, so nothing more can be saved to it. This page
        still holds its characters and its latest log entries.
      </p>
      <button type="button" class="primary" onClick={save}>
        Save them as a file
      </button>
      <button type="button" onClick={() => inTurn(() => keep([rescued()]))}>
        Store them and play on
      </button>
      <button type="button" class="danger" onClick={discard}>
        Discard them
      </button>
    </section>
  );
}

/** Returns what Python holds of the open table, as a whole table. */
function rescued() {
  const answer = python({ op: "rescue" });
  if (!answer.rescued) throw new Error(answer.error?.text);
  return answer.rescued;
}

/** @param {() => Promise<void>} job */
function inTurn(job) {
  const failed = (/** @type {unknown} */ error) => notify({ text: inWords(error), bad: true });
  whileBusy(enqueue(() => job().catch(failed)));
}
