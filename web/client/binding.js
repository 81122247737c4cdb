// Gives the page the look of its game.

/** @import { Header } from "../protocol" */

/** @param {Header} header */
export function bind({ hue, binding }) {
  const page = document.documentElement;
  if (page.dataset.binding !== binding) page.dataset.binding = binding;
  page.style.setProperty("--hue", String(hue));
}
