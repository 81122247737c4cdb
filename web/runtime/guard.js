// Runs inline in the hosted page, for the two cases in which the app cannot speak for itself.

// A page opened from disk may not fetch its neighbours, and the one file needs none.
if (location.protocol === "file:") location.replace(`pyrules.html${location.hash}`);

addEventListener(
  "error",
  ({ target }) => {
    if (target instanceof HTMLScriptElement && target.defer) {
      document.getElementById("not-loaded")?.removeAttribute("hidden");
    }
  },
  { capture: true },
);
