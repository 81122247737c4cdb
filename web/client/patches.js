// Makes the next view from the one on show. What has not changed stays the very same object.

/** @import { Group, Patch, Reply, View } from "../protocol" */

/**
 * @param {Reply} reply
 * @param {Required<View>} shown
 * @returns {Required<View>}
 */
export function viewAfter({ view, patches = {} }, shown) {
  const sections = Object.entries(patches).map(([name, items]) => [
    name,
    patched(Reflect.get(shown, name), items),
  ]);
  return { ...shown, ...view, ...Object.fromEntries(sections) };
}

/**
 * @param {Group | object[]} old
 * @param {Patch["items"]} items
 * @returns {object}
 */
function patched(old, items) {
  if (!Array.isArray(old)) return { ...old, items: patched(old.items, items) };
  return items.map((item) => {
    if (typeof item === "number") return old[item];
    return item.type === "patch" ? patched(/** @type {Group} */ (old[item.at]), item.items) : item;
  });
}
