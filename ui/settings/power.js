// Says what each monitor is doing and why, and asks what only the user can decide.

import { find, findAll, make, setText } from "./dom.js";
import { attempt } from "./feedback.js";
import { prefer } from "./preferences.js";

/** @import { Overview, Reason } from "../types/generated.js" */

/** @param {Overview} overview */
export function showPower({ monitors, isIconsOrAnimation }) {
  /** @param {Reason} reason */
  const applies = (reason) => monitors.some(({ reasons }) => reasons.includes(reason));
  find("#icons-question").hidden = !applies("asking");
  find("#no-gpu").hidden = !applies("noGpu");
  find("#icons-row").hidden = !isIconsOrAnimation;

  const failing = monitors.find(({ reasons }) => reasons.includes("failing"));
  find("#blank").hidden = !failing;
  setText(find("#blank p"), `The wallpaper is not showing on ${failing?.name}. ${failing?.problem}`);

  const rows = monitors.map(({ name, summary, problem }) => {
    const told = make("small", {}, problem ? `${summary}. ${problem}` : summary);
    return make("div", { className: "row" }, make("span", {}, name, told));
  });
  find("#monitor-states").replaceChildren(
    ...(rows.length > 0 ? rows : [make("div", { className: "row" }, "No monitor")]),
  );

  const badge = find("#state-badge");
  const [first] = monitors;
  const isToldElsewhere = applies("asking") || applies("starting") || Boolean(failing);
  badge.hidden = !first || isToldElsewhere || monitors.some(({ state }) => state === "live");
  setText(badge, `The wallpaper is ${first?.summary}`);
}

for (const button of findAll("#icons-question button", HTMLButtonElement))
  button.onclick = () => prefer("icons", button.value);
find("#quit").onclick = () => attempt({ kind: "quit" });
find("#no-gpu button").onclick = () => prefer("rules.noGpu", false);
