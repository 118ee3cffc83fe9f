// Signing in with an Application Password.

import { asProblem, openApprovalPage } from "./backend.js";
import { find, setBanner } from "./dom.js";
import { perform, whileBusy } from "./feedback.js";

/** @import { Benefit, Connection } from "../types/generated.js" */

/** @type {Record<Benefit, string>} */
export const BENEFITS = {
  access: "This site shows its figures only to people who are signed in.",
  plugin:
    "Signing in adds what OpenStation knows: people online and, where it has them, visits and site health.",
  jetpack: "Signing in lets real visits, from Jetpack, blow the wind.",
};

const dialog = find("#sign-in-dialog", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const banner = find(".banner", HTMLElement, dialog);
const approve = find("#approve");
const user = find("#user", HTMLInputElement);
const password = find("#password", HTMLInputElement);

/** @param {unknown} error */
const complain = (error) => setBanner(banner, asProblem(error).message);

/**
 * @param {Connection} connection
 * @param {Benefit | null} benefit
 * @param {string} knownUser
 * @param {() => void} [onDone]
 */
export function openSignIn(connection, benefit, knownUser, onDone) {
  const account =
    benefit === "jetpack"
      ? "Use an account that may write posts: Jetpack shows a subscriber nothing."
      : "Any account will do; a subscriber’s is safest.";
  find("#sign-in-heading").textContent =
    `Sign in to ${connection.address.trim().replace(/^https?:\/\//i, "")}`;
  find("#sign-in-benefit").textContent = `${benefit ? BENEFITS[benefit] : ""} ${account}`;
  user.value = knownUser;
  setBanner(banner, null);

  async function signIn() {
    setBanner(banner, null);
    await perform({ kind: "add", connection, credentials: { user: user.value, password: password.value } });
    dialog.close();
    onDone?.();
  }
  approve.onclick = () => whileBusy(approve, () => openApprovalPage(connection), complain);
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(find("[type=submit]", HTMLElement, form), signIn, complain);
  };
  dialog.showModal();
}

find("#cancel-sign-in").onclick = () => dialog.close();
dialog.onclose = () => form.reset();
