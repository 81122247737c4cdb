// What the page has to say of itself: loading, failures and other news.

import { backUp } from "../backup.js";
import { dismiss, notify, state } from "../state.js";

export function Start() {
  const { loading, failure } = state;
  const save = () => backUp().catch((error) => notify({ text: error.message, bad: true }));
  if (loading) {
    return (
      <section class="loading" aria-label="Loading">
        <progress aria-label={loading.text} value={loading.fraction} />
        <span>{loading.text}…</span>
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
        <button type="button" onClick={save}>
          Back up every table
        </button>
      </section>
    )
  );
}

export function Notices() {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {state.notices.map((notice) => (
        <div class={notice.bad ? "notice bad" : "notice"} key={notice.text}>
          <p role={notice.bad ? "alert" : undefined}>{notice.text}</p>
          {notice.action && (
            <button
              type="button"
              onClick={() => {
                notice.action?.run();
                dismiss(notice);
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button type="button" class="remove" onClick={() => dismiss(notice)}>
            <span class="name">Dismiss</span>
          </button>
        </div>
      ))}
    </section>
  );
}
