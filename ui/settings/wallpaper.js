// The Wallpaper page: the gallery of scenes, whose site is shown, and the options that need more
// than a control that names a preference.

import * as backend from "./backend.js";
import { find, findAll, setOptions, setText, showOnlyFor } from "./dom.js";
import { attempt, toastSaved, whileBusy } from "./feedback.js";
import { place } from "./navigation.js";
import { coalesced } from "./pacing.js";
import { showSample } from "./pictures.js";
import { prefer } from "./preferences.js";
import { latest } from "./state.js";
import { showCreature } from "./wallpaper-creature.js";
import { showSceneLegend } from "./wallpaper-legend.js";
import { showMonitors } from "./wallpaper-monitors.js";
import { alphabet, count } from "./words.js";

/** @import { Overview } from "../types/generated.js" */

const NOON = 12;

const activeSite = find("#active-site", HTMLSelectElement);
const fixedHour = find("#fixed-hour", HTMLInputElement);
const save = find("#save-picture");

/** @param {Overview} overview */
export function showWallpaper(overview) {
  if (place.page !== "wallpaper") return;
  const { preferences, sites, shown } = overview;
  showOnlyFor("scenes", preferences.scene);
  setText(find("#wallpaper-subject"), subject(overview));
  const names = sites.toSorted((a, b) => alphabet(a.name, b.name)).map(({ id, name }) => [id, name]);
  find("#whose").hidden = sites.length < 2 || preferences.scene === "grove";
  setOptions(activeSite, names, shown.site?.id ?? "");
  fixedHour.checked = preferences.hour !== null;
  find("#hour-row").hidden = !fixedHour.checked;
  showCreature(overview);
  showMonitors(overview, names);
  showSceneLegend(overview);
  showSamples(overview);
}

/** @param {Overview} overview */
function subject({ preferences, sites, shown }) {
  if (preferences.scene === "grove")
    return sites.length < 2
      ? "A sample wood, until you have two sites"
      : `Your ${count(sites.length, "site")}`;
  return (
    shown.site?.name ?? (shown.kind === "file" ? "A snapshot file" : "A made-up site, until you add yours")
  );
}

/** @param {Overview} overview */
function showSamples({ shown, looked, season, sites }) {
  // Samples are of the site that the preview shows, which may not have followed yet.
  if (looked.site?.id !== shown.site?.id) return;
  const tree = [shown.site?.id, shown.site?.form, shown.site?.land, shown.snapshot.installEpoch];
  /** @param {string} group */
  const radiosOf = (group) => findAll(`${group} input`, HTMLInputElement);
  for (const radio of radiosOf("#gallery"))
    showSample(radio, "scene", [tree, radio.value === "grove" && sites.length]);
  for (const radio of radiosOf("#grove-land")) showSample(radio, "land", tree);
  for (const radio of radiosOf("#season"))
    showSample(radio, "season", [tree, radio.value === "auto" && season]);
}

activeSite.onchange = () => attempt({ kind: "select", site: activeSite.value });
fixedHour.onchange = () => prefer("hour", fixedHour.checked ? NOON : null);
save.onclick = () => whileBusy(save, () => backend.savePicture().then(toastSaved));
find("#replant").onclick = () =>
  prefer("undergrowth.planting", (latest.preferences.undergrowth.planting + 1) >>> 0);
// Each option that is left out has its default.
find("#reset-forest").onclick = () => prefer("forest", {});

for (const field of findAll("[list=places]", HTMLInputElement)) {
  const suggest = coalesced(async () => {
    const typed = field.value;
    // A browser hides what does not hold the typed letters, as Munich does not hold "Münch".
    const label = (/** @type {string} */ town) =>
      town.toLowerCase().includes(typed.toLowerCase()) ? town : `${town} (${typed})`;
    const towns = await backend.places(typed);
    find("#places").replaceChildren(...towns.map((town) => new Option(label(town), town)));
  });
  field.addEventListener("input", suggest);
}
