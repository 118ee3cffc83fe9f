// Small pictures that Rust paints. They are asked for one at a time, and only while they can be seen.

import { sample } from "./backend.js";
import { find, isShown } from "./dom.js";
import { coalesced } from "./pacing.js";

/** @import { Choice } from "../types/generated.js" */

/** @type {Map<HTMLCanvasElement, () => Promise<ArrayBuffer>>} */
const waiting = new Map();
/** @type {WeakMap<HTMLCanvasElement, string>} */
const keys = new WeakMap();

const paintWaiting = coalesced(async () => {
  for (const [canvas, load] of waiting) {
    waiting.delete(canvas);
    if (isShown(canvas)) await paint(canvas, load).catch(console.warn);
    else keys.delete(canvas);
  }
});

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => Promise<ArrayBuffer>} load
 */
async function paint(canvas, load) {
  const image = await createImageBitmap(new Blob([new Uint8Array(await load())]));
  if (!waiting.has(canvas)) {
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    canvas.classList.remove("stale");
  }
  image.close();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {unknown} subject The picture is painted anew when this changes.
 * @param {() => Promise<ArrayBuffer>} load Gives a PNG.
 */
export function showPicture(canvas, subject, load) {
  const key = JSON.stringify(subject);
  if (keys.get(canvas) === key) return;
  keys.set(canvas, key);
  canvas.classList.add("stale");
  waiting.set(canvas, load);
  paintWaiting();
}

/**
 * Shows beside a radio button what choosing it would look like.
 * @param {HTMLInputElement} radio
 * @param {"form" | "land" | "season" | "scene"} kind
 * @param {unknown} subject What else the picture depends on.
 */
export function showSample(radio, kind, subject) {
  const canvas = find("canvas", HTMLCanvasElement, radio.parentElement ?? radio);
  showPicture(canvas, subject, () => sample(/** @type {Choice} */ ({ [kind]: radio.value })));
}
