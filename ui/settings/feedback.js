// Telling the user what is happening, and asking before something is lost.

import { act, asProblem } from "./backend.js";
import { find } from "./dom.js";

/** @import { Action } from "../types/generated.js" */

const TOAST_MS = 3000;
const TOAST_MS_PER_LETTER = 50;

const toastElement = find("#toast");
let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  toastElement.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => toastElement.replaceChildren(),
    TOAST_MS + TOAST_MS_PER_LETTER * message.length,
  );
}

/** @param {unknown} error */
export function toastError(error) {
  toast(asProblem(error).message);
}

/**
 * Acts, and passes on any warning. It rejects if the action fails.
 * @param {Action} action
 */
export async function perform(action) {
  const warnings = await act(action);
  if (warnings.length > 0) toast(warnings.join(" "));
}

/**
 * Acts, and tells of a failure too.
 * @param {Action} action
 */
export function attempt(action) {
  return perform(action).catch(toastError);
}

/**
 * Shows a spinner on `button` during `work`, and ignores further presses. The button is not
 * disabled, because that would take the keyboard's focus from it.
 * @param {HTMLElement} button
 * @param {() => Promise<unknown>} work
 * @param {(error: unknown) => void} [onError]
 */
export async function whileBusy(button, work, onError = toastError) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  await work().catch(onError);
  button.ariaBusy = null;
}

/**
 * @param {{ question: string, detail: string, verb: string }} words
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, detail, verb }) {
  const dialog = find("#confirm-dialog", HTMLDialogElement);
  find("#confirm-heading").textContent = question;
  find("#confirm-text").textContent = detail;
  find("#confirm").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
