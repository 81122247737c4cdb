// Changes one place deep inside some JSON, and shares the rest.

/**
 * Returns a copy of `whole` with `value` at `path`.
 * @template T
 * @param {T} whole
 * @param {(string | number)[]} path
 * @param {unknown} value
 * @returns {T}
 */
export function withValue(whole, [key, ...rest], value) {
  if (key === undefined) return /** @type {T} */ (value);
  const copy = Object.assign(Array.isArray(whole) ? [] : {}, whole);
  Reflect.set(copy, key, withValue(Reflect.get(copy, key), rest, value));
  return /** @type {T} */ (copy);
}
