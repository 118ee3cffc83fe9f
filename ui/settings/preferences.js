// The options. A control whose `name` is a key of `Preferences` shows and sets that key; a name such
// as `cover.theme` reaches into one scene's options.

import * as backend from "./backend.js";
import { find, findAll, showOnlyFor } from "./dom.js";
import { perform, toastError, whileBusy } from "./feedback.js";
import { coalesced } from "./pacing.js";
import { clock } from "./words.js";

/** @import { Overview, Preferences } from "../types/generated.js" */

const NOON = 12;

const inputs = findAll("[role=tabpanel] input[name]:not(#site-choices *)", HTMLInputElement);
const menus = findAll("select[name]", HTMLSelectElement);
const fixedHour = find("#fixed-hour", HTMLInputElement);
const hour = find("#hour", HTMLInputElement);

/** @type {Preferences | undefined} */
let current;

/** @param {Overview} overview */
export function showPreferences({ preferences }) {
  // Polls come at any time, and must not disturb a drag or a half-typed word.
  if (JSON.stringify(preferences) !== JSON.stringify(current)) show(preferences);
}

/** @param {Preferences} preferences */
function show(preferences) {
  current = preferences;
  /** @type {(control: { name: string }) => unknown} */
  const valueOf = ({ name }) =>
    name.split(".").reduce((value, key) => Object(value)[key], /** @type {unknown} */ (preferences));
  for (const input of inputs) {
    if (input.type === "checkbox") input.checked = valueOf(input) === true;
    else if (input.type === "radio") input.checked = valueOf(input) === input.value;
    else input.value = String(valueOf(input) ?? "");
  }
  for (const menu of menus) {
    const value = String(valueOf(menu) ?? "");
    menu.value = value;
    // The settings file may hold a number that the menu does not offer.
    if (menu.value !== value) menu.add(new Option(`${value} ${menu.dataset.unit}`, value, false, true));
  }
  showOnlyFor("scenes", preferences.scene);
  fixedHour.checked = preferences.hour !== null;
  find("#hour-row").hidden = !fixedHour.checked;
  find("#tuner-row").hidden = find("#forest-readout").hidden = !preferences.developerMode;
  showHour();
}

function showHour() {
  find("#hour-text").textContent = hour.ariaValueText = clock(hour.valueAsNumber);
}

/**
 * @param {string} key
 * @param {string | number | boolean | null} value
 */
export async function prefer(key, value) {
  if (!current) return;
  try {
    await perform({ kind: "setPreference", path: key, value });
  } catch (error) {
    toastError(error);
    show(current);
  }
}

/** @param {HTMLInputElement} input */
function read(input) {
  if (input.type === "checkbox") return input.checked;
  const text = input.value.trim() || null;
  return text && ["range", "number"].includes(input.type) ? input.valueAsNumber : text;
}

for (const input of inputs) input.onchange = () => input.reportValidity() && prefer(input.name, read(input));
for (const menu of menus)
  menu.onchange = () => prefer(menu.name, "unit" in menu.dataset ? Number(menu.value) : menu.value || null);
fixedHour.onchange = () => prefer("hour", fixedHour.checked ? NOON : null);
hour.oninput = showHour;
find("#replant").onclick = () =>
  prefer("undergrowth.planting", ((current?.undergrowth.planting ?? 0) + 1) >>> 0);

for (const field of findAll("[list=places]", HTMLInputElement)) {
  field.oninput = coalesced(async () => {
    const typed = field.value;
    // A browser hides what does not hold the typed letters, as Munich does not hold "Münch".
    const label = (/** @type {string} */ town) =>
      town.toLowerCase().includes(typed.toLowerCase()) ? town : `${town} (${typed})`;
    const towns = await backend.places(typed);
    find("#places").replaceChildren(...towns.map((town) => new Option(label(town), town)));
  });
}

const loginBoxes = findAll("[data-start-at-login]", HTMLInputElement);

async function showStartAtLogin() {
  const isOn = await backend.startsAtLogin();
  for (const box of loginBoxes) box.checked = isOn;
}

for (const box of loginBoxes) {
  box.onchange = () => backend.setStartAtLogin(box.checked).catch(toastError).then(showStartAtLogin);
}
showStartAtLogin().catch(toastError);

const report = find("#report", HTMLTextAreaElement);
const [showReport, copyReport] = [find("#show-report"), find("#copy-report")];
showReport.onclick = () =>
  whileBusy(showReport, async () => {
    report.value = await backend.diagnostics();
    copyReport.textContent = "Copy";
    find("#report-dialog", HTMLDialogElement).showModal();
  });
copyReport.onclick = () =>
  navigator.clipboard.writeText(report.value).then(() => (copyReport.textContent = "Copied"), toastError);
