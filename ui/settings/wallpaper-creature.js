// The data creature's source, its columns and its player.

import * as backend from "./backend.js";
import { find, findAll, setBanner, setIcon, setText, showOnlyFor } from "./dom.js";
import { attempt, whileBusy } from "./feedback.js";
import { changeDetector, coalesced } from "./pacing.js";
import { prefer } from "./preferences.js";
import { count } from "./words.js";

/** @import { Columns, Overview, Transport } from "../types/generated.js" */

/** How often the slider follows the growth. */
const FOLLOW_MS = 500;

const seek = find("#seek", HTMLInputElement);
const [hold, choose] = [find("#hold"), find("#choose-file")];
const columnMenus = findAll("[data-column]", HTMLSelectElement);
const orderButtons = findAll("#meal-problem button", HTMLButtonElement);

/** @type {Transport} */
let transport = { held: false, seek: null };
const haveColumnsChanged = changeDetector();
let soughtAt = -Infinity;

/** @param {Overview} overview */
export function showCreature({ preferences: { diet }, meal: series, transport: latest }) {
  showOnlyFor("foods", diet.food);
  find("#columns").hidden ||= diet.file === null;
  setText(find("#data-file"), diet.file?.replace(/.*[/\\]/, "") ?? "No file yet");
  setText(find("#data-rows"), series?.rows ? count(series.rows, "row") : "Or drop one on this window");
  setBanner(find("#meal-problem"), series?.problem);
  for (const button of orderButtons) button.hidden = !series?.needsDateOrder;

  transport = latest;
  if (transport.held) setIcon(hold, "play", "Go on growing");
  else setIcon(hold, "pause", "Hold the growth");

  if (!haveColumnsChanged([diet.columns, series])) return;
  for (const menu of columnMenus) {
    const key = /** @type {keyof Columns} */ (menu.dataset.column);
    const [wanted, chosen] = [diet.columns[key], series?.columns[key]];
    const offered = (key === "time" ? series?.timeColumns : series?.numberColumns) ?? [];
    const names = new Set(wanted ? [...offered, wanted] : offered);
    const automatic = wanted || !series?.rows ? "Automatic" : `${chosen ?? "None"} (auto)`;
    menu.replaceChildren(new Option(automatic, ""), ...[...names].map((name) => new Option(name, name)));
    menu.value = wanted ?? "";
  }
}

/** @param {Partial<Transport>} change */
function play(change) {
  transport = { ...transport, ...change };
  return attempt({ kind: "play", transport });
}

const goToSlider = coalesced(() => {
  soughtAt = performance.now();
  // A serial that no earlier opening of this window can have used.
  return play({ seek: [Date.now() % 2 ** 32, seek.valueAsNumber] });
});

for (const menu of columnMenus)
  menu.onchange = () => prefer(`diet.columns.${menu.dataset.column}`, menu.value || null);
for (const button of orderButtons) button.onclick = () => prefer("diet.columns.dateOrder", button.value);
choose.onclick = () => whileBusy(choose, backend.chooseDataFile);
hold.onclick = () => play({ held: !transport.held });
seek.oninput = goToSlider;
find("#restart").onclick = () => {
  [seek.value, transport.held] = ["0", false];
  goToSlider();
};

setInterval(async () => {
  const isIdle = () => !seek.matches(":active") && performance.now() - soughtAt > 2 * FOLLOW_MS;
  const share = seek.offsetParent && isIdle() ? await backend.progress() : null;
  if (share !== null && isIdle()) seek.valueAsNumber = share;
}, FOLLOW_MS);
