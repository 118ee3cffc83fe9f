// The options. On a page of preferences, a control whose `name` is a key of `Preferences` shows and
// sets that key; a name such as `cover.theme` reaches into one scene's options.

import { asProblem } from "./backend.js";
import { findAll, make } from "./dom.js";
import { attempt, perform } from "./feedback.js";
import { latest } from "./state.js";
import { clock, percent } from "./words.js";

/** @import { Overview, Preferences } from "../types/generated.js" */

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const controls = [
  ...findAll("[data-preferences] input[name]", HTMLInputElement),
  ...findAll("[data-preferences] select[name]", HTMLSelectElement),
];

/** @type {Map<Control, unknown>} The stored value that each control was last given. */
const given = new Map();
/** @type {Map<Control, HTMLElement>} */
const errors = new Map();

/**
 * @param {Control} control
 * @param {Preferences} preferences
 */
const storedFor = ({ name }, preferences) =>
  name.split(".").reduce((value, key) => Object(value)[key], /** @type {unknown} */ (preferences));

/** @param {Overview} overview */
export function showPreferences({ preferences }) {
  for (const control of controls) {
    const value = storedFor(control, preferences);
    // Changes come at any time, and must not disturb a drag or a half-typed word.
    if (given.get(control) !== value) show(control, value);
  }
  for (const row of findAll("[data-for-developers]", HTMLElement)) row.hidden = !preferences.developerMode;
}

/**
 * @param {Control} control
 * @param {unknown} value
 */
function show(control, value) {
  given.set(control, value);
  complain(control, null);
  const text = String(value ?? "");
  if (control instanceof HTMLSelectElement) {
    control.value = text;
    // The settings file may hold a number that the menu does not offer.
    if (control.value !== text) control.add(new Option(`${text} ${control.dataset.unit}`, text, false, true));
  } else if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = value === control.value;
  else control.value = text;
  showPosition(control);
}

/** @param {Control} control */
function showPosition(control) {
  const output = control.parentElement?.querySelector(".position");
  if (!output || control.type !== "range") return;
  output.textContent = control.ariaValueText = (control.name === "hour" ? clock : percent)(
    Number(control.value),
  );
}

/**
 * Shows an error beside a control, or takes it away.
 * @param {Control} control
 * @param {string | null} message
 */
function complain(control, message) {
  errors.get(control)?.remove();
  control.ariaInvalid = message === null ? null : "true";
  if (message === null) return;
  const error = make("p", { className: "error-text", role: "alert" }, message);
  errors.set(control, error);
  control.closest(".row, .pictures")?.append(error);
  error.scrollIntoView({ block: "nearest" });
}

/** @param {Control} control */
function read(control) {
  if (control instanceof HTMLSelectElement)
    return "unit" in control.dataset ? Number(control.value) : control.value || null;
  if (control.type === "checkbox") return control.checked;
  const text = control.value.trim() || null;
  return text && ["range", "number"].includes(control.type) ? control.valueAsNumber : text;
}

/** @param {Control} control */
async function store(control) {
  complain(control, control.validationMessage || null);
  if (!control.validity.valid) return;
  try {
    await perform({ kind: "setPreference", path: control.name, value: read(control) });
  } catch (error) {
    // What was typed stays to be corrected, but a switch must not claim what is not so.
    if (!["text", "number"].includes(control.type))
      for (const other of controls.filter(({ name }) => name === control.name))
        show(other, storedFor(other, latest.preferences));
    complain(control, asProblem(error).message);
  }
}

/**
 * @param {string} path
 * @param {unknown} value
 */
export const prefer = (path, value) => attempt({ kind: "setPreference", path, value });

for (const control of controls) {
  control.onchange = () => store(control);
  control.oninput = () => showPosition(control);
}
