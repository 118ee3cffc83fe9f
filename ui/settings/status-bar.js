// The bar at the foot of the window: what the wallpaper is doing, and what only the user can decide.
// It shows the most pressing of its messages and never changes its height, so news moves nothing.

import { find, findAll, setBanner, setIcon } from "./dom.js";
import { attempt } from "./feedback.js";
import { prefer } from "./preferences.js";
import { latest } from "./state.js";

/** @import { MonitorStatus, Overview, Reason } from "../types/generated.js" */

const pause = find("#pause", HTMLButtonElement);

/** @param {Overview} overview */
export function showStatusBar({ monitors, notices, paused }) {
  /** @param {Reason} reason */
  const having = (reason) => monitors.find(({ reasons }) => reasons.includes(reason));
  const failing = having("failing");
  setBanner(find("#notices"), notices.join("\n"));
  setBanner(find("#blank"), failing && `The wallpaper is not showing on ${failing.name}. ${failing.problem}`);
  find("#icons-question").hidden = !having("asking");
  find("#no-gpu").hidden = !having("noGpu") || paused;
  setBanner(find("#wallpaper-state"), stateOf(monitors));

  setIcon(pause, paused ? "play" : "pause", `${paused ? "Resume" : "Pause"} the wallpaper`);
  pause.disabled = !paused && monitors.every(({ state, gentle }) => state === "still" && !gentle);
}

/** @param {MonitorStatus[]} monitors */
function stateOf(monitors) {
  const states = monitors.map(({ summary, problem }) => (problem ? `${summary}. ${problem}` : summary));
  if (states.length === 0) return "No monitor shows the wallpaper";
  if (new Set(states).size === 1) return `The wallpaper is ${states[0]}`;
  return monitors.map(({ name }, index) => `${name}: ${states[index]}`).join(" · ");
}

for (const button of findAll("#icons-question button", HTMLButtonElement))
  button.onclick = () => prefer("icons", button.value);
find("#no-gpu button").onclick = () => prefer("rules.noGpu", false);
find("#notices button").onclick = () => attempt({ kind: "dismissNotices" });
pause.onclick = () => attempt({ kind: "pause", paused: !latest.paused });
