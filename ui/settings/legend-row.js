// One line of a legend.

import { icon, make } from "./dom.js";

/**
 * @param {[name: string, hue: number]} glyph
 * @param {HTMLElement} heading
 * @param {string} detail
 */
export function legendRow([name, hue], heading, detail) {
  const item = make("li", {}, icon(name), make("span", {}, heading, make("small", {}, detail)));
  item.style.setProperty("--hue", String(hue));
  return item;
}
