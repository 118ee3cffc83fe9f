// Telling the user what is happening, and asking before something is lost.

import { act, asProblem, showInFolder } from "./backend.js";
import { find, setText } from "./dom.js";
import { refresh } from "./state.js";

/** @import { Action } from "../types/generated.js" */

const TOAST_MS = 4000;
const TOAST_MS_PER_LETTER = 50;
/** A toast with a button stays long enough to be reached by keyboard. */
const OFFER_MS = 20_000;

const toastElement = find("#toast");
const toastButton = find("#toast button");
let toastTimer = 0;

/**
 * Says something in the status bar, where it covers nothing. An empty message ends the last one.
 * @param {string} message
 * @param {[label: string, take: () => unknown]} [offer]
 */
export function toast(message, offer) {
  setText(find("#toast p"), message);
  toastElement.classList.toggle("showing", message !== "");
  toastButton.hidden = !offer;
  toastButton.textContent = offer?.[0] ?? "";
  toastButton.onclick = offer?.[1] ?? null;
  clearTimeout(toastTimer);
  const end = () => {
    if (toastElement.matches(":hover, :has(:focus-visible)")) toastTimer = setTimeout(end, TOAST_MS);
    else toast("");
  };
  if (message)
    toastTimer = setTimeout(end, (offer ? OFFER_MS : TOAST_MS) + TOAST_MS_PER_LETTER * message.length);
}

/** @param {unknown} error */
export function toastError(error) {
  toast(asProblem(error).message);
}

/** @param {string | null} path Null if the user cancelled. */
export function toastSaved(path) {
  if (path) toast(`Saved as ${path}`, ["Show in folder", () => showInFolder().catch(toastError)]);
}

/**
 * Acts, shows the outcome, and passes on any warning. It rejects if the action fails.
 * @param {Action} action
 */
export async function perform(action) {
  const warnings = await act(action);
  await refresh();
  if (warnings.length > 0) toast(warnings.join(" "));
  return warnings;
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

addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("[data-cancel]")?.closest("dialog")?.close();
});
