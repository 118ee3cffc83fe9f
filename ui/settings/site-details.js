// A site's name, group, address and account.

import { openAddressDialog } from "./add-form.js";
import { find, setText } from "./dom.js";
import { attempt, perform, whileBusy } from "./feedback.js";
import { regroup, remove, rename } from "./list-actions.js";
import { CLOSED, openSignIn } from "./sign-in.js";
import { SIGN_IN_TROUBLE } from "./trouble.js";

/** @import { Overview, SiteSummary } from "../types/generated.js" */

const watched = find("#watched", HTMLInputElement);
const takesTurns = find("#takes-turns", HTMLInputElement);
const signOut = find("#sign-out");

/** @param {SiteSummary} site */
export const connectionTo = (site) => ({ address: site.url, certificate: null });

/** @param {SiteSummary} site */
export const signIn = (site) => openSignIn(connectionTo(site), site.signInOffer ?? CLOSED, site.user ?? "");

/**
 * @param {SiteSummary} site
 * @param {Overview} overview
 */
export function showDetails(site, { sites }) {
  setText(find("#own-name"), site.name);
  setText(find("#own-group"), site.group ?? "None");
  setText(find("#own-address"), site.url);
  find("#rename").onclick = () => rename(site);
  find("#regroup").onclick = () => regroup([site]);
  find("#relocate").onclick = () => openAddressDialog(site);
  find("#remove").onclick = () => remove([site]);
  find(".row:has(#regroup)").hidden = find(".row:has(#takes-turns)").hidden = sites.length < 2;
  watched.checked = !site.unwatched;
  watched.onchange = () => attempt({ kind: "watch", site: site.id, watched: watched.checked });
  takesTurns.checked = site.takesTurns;
  takesTurns.onchange = () =>
    attempt({ kind: "setTakesTurns", sites: [site.id], takesTurns: takesTurns.checked });
  showAccount(site);
}

/** @param {SiteSummary} site */
function showAccount(site) {
  const { signIn: state, signInGives, signInOffer, signInProblem, user } = site;
  find("#account").hidden = !user && !signInGives && !signInOffer;
  find("#sign-in").hidden = state === "signedIn";
  signOut.hidden = !user;
  setText(signOut, state === "passwordMissing" ? "Stay signed out" : "Sign out");
  const isOnHold = state === "awaitingKeyring" || state === "blocked";
  const unsigned = isOnHold ? `Cannot sign in as ${user} now` : "Not signed in";
  setText(find("#account-state"), state === "signedIn" ? `Signed in as ${user}` : unsigned);
  setText(
    find("#account-hint"),
    SIGN_IN_TROUBLE[state] ?? signInProblem ?? (user ? "" : (signInOffer ?? CLOSED)),
  );
  find("#sign-in").onclick = () => signIn(site);
  signOut.onclick = () => whileBusy(signOut, () => perform({ kind: "signOut", site: site.id }));
}
