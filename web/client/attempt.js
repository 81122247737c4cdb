// The browser's local and session storage may be forbidden or full, and the page works without.

/**
 * Returns what `use` returns; or undefined if there is nothing stored, or storage fails.
 * @template T
 * @param {() => T} use
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
