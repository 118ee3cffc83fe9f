// Signing in with an Application Password.

import { asProblem, openApprovalPage, signInByApproval } from "./backend.js";
import { find, setBanner } from "./dom.js";
import { perform, toast, whileBusy } from "./feedback.js";
import { refresh } from "./state.js";

/** @import { Connection } from "../types/generated.js" */

export const CLOSED =
  "This site shows its figures only to people who are signed in. Any account will do; a subscriber’s is safest.";

const dialog = find("#sign-in-dialog", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const banner = find(".banner", HTMLElement, dialog);
const approve = find("#approve");
const showPassword = find("#show-password");
const user = find("#user", HTMLInputElement);
const password = find("#password", HTMLInputElement);

/** @param {unknown} error */
const complain = (error) => setBanner(banner, asProblem(error).message);

/**
 * @param {Connection} connection
 * @param {string} offer What it adds, and whose account that takes.
 * @param {string} knownUser
 * @param {() => void} [onDone]
 */
export function openSignIn(connection, offer, knownUser, onDone) {
  find("#sign-in-heading").textContent =
    `Sign in to ${connection.address.trim().replace(/^https?:\/\//i, "")}`;
  find("#sign-in-benefit").textContent = offer;
  user.value = knownUser;
  setBanner(banner, null);

  async function signIn() {
    setBanner(banner, null);
    await perform({ kind: "add", connection, credentials: { user: user.value, password: password.value } });
    dialog.close();
    onDone?.();
  }
  async function awaitApproval() {
    setBanner(banner, null);
    const warnings = await signInByApproval(connection);
    if (!warnings) return;
    if (warnings.length > 0) toast(warnings.join(" "));
    await refresh();
    // By now the dialog may have been opened for another site.
    if (approve.onclick !== onApprove) return;
    dialog.close();
    onDone?.();
  }
  // The user may never come back from the browser, so the button does not wait.
  const onApprove = () => awaitApproval().catch(complain);
  approve.onclick = onApprove;
  showPassword.onclick = () => whileBusy(showPassword, () => openApprovalPage(connection), complain);
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(find("[type=submit]", HTMLElement, form), signIn, complain);
  };
  dialog.showModal();
}

dialog.onclose = () => form.reset();
