import { Player } from "./player.js";

try {
  new Player(/** @type {HTMLCanvasElement} */ (document.querySelector("canvas")));
} catch (error) {
  console.error(error);
  await window.__TAURI__.core.invoke("pull", { report: { lacksWebgl: true } });
}
