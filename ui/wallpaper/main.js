import { Player } from "./player.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

// The picture is the whole monitor's, also where the window keeps out from under the panels.
const bleed = new URLSearchParams(location.search).get("bleed") ?? "";
const [left = 0, top = 0, right = 0, bottom = 0] = bleed.split(",").map(Number);
Object.assign(canvas.style, {
  left: `${-left}%`,
  top: `${-top}%`,
  width: `${100 + left + right}%`,
  height: `${100 + top + bottom}%`,
});

try {
  const player = new Player(canvas);
  // The app asks this at each heartbeat.
  Object.assign(globalThis, { drawingState: () => player.state });
} catch (error) {
  console.error(error);
  await window.__TAURI__.core.invoke("pull", { report: { lacksWebgl: true } });
}
