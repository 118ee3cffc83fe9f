// The middle column: what is on the wallpaper, and what can be done with its site.

import { addressForm, openAddressDialog } from "./address-form.js";
import { savePicture } from "./backend.js";
import { find, setBanner, setIcon, setText } from "./dom.js";
import { attempt, confirmed, perform, toast, whileBusy } from "./feedback.js";
import { CLOSED, openSignIn } from "./sign-in.js";

/** @import { Action, Overview, SignIn, SiteSummary } from "../types/generated.js" */

/** @type {Partial<Record<SignIn, string>>} */
const SIGN_IN_TROUBLE = {
  refused: "The site refused the password, so it is no longer sent. Sign in again.",
  awaitingKeyring: "Your keyring is locked or missing. Signing in resumes once it is open.",
  passwordMissing: "The password is not on this computer. Sign in again.",
};

/**
 * Makes a button act, after asking if there is a question.
 * @param {string} selector
 * @param {Action} action
 * @param {Parameters<typeof confirmed>[0]} [question]
 */
function onPress(selector, action, question) {
  const button = find(selector);
  button.onclick = async () => {
    if (!question || (await confirmed(question))) await whileBusy(button, () => perform(action));
  };
}

/** @param {Overview} overview */
export function showSite({ shown: { kind, site }, sites, paused, notices }) {
  const [title, subtitle] = site
    ? [site.name, `${site.label} · ${site.status}`]
    : kind === "file"
      ? ["Snapshot file", "Shown for this run only"]
      : ["Living Tree", "Showing a made-up site until you add yours"];
  setText(find("#title"), title);
  setText(find("#subtitle"), subtitle);
  setBanner(find("#notices"), notices.join("\n"));
  // An outage is why the figures cannot be read, and it has been told already.
  const isExplained = site?.state === "down" || site?.findings.some(({ id }) => id === "maintenance");
  setBanner(find("#problem"), isExplained ? null : site?.problem);
  showPause(paused);

  const stored = kind === "site" ? site : null;
  find("#welcome").hidden = sites.length > 0 || site !== null;
  find("#guest").hidden = kind !== "guest";
  find("#site").hidden = find("#refresh").hidden = !stored;
  find("#plugin-tree").hidden = stored?.regrowth !== "plugin";
  if (stored) {
    showActions(stored);
    showAccount(stored);
  } else if (site) {
    onPress("#guest button", { kind: "add", connection: connectionTo(site), credentials: null });
  }
}

/** @param {SiteSummary} site */
const connectionTo = (site) => ({ address: site.url, certificate: null });

/** @param {boolean} paused */
function showPause(paused) {
  setIcon(find("#pause"), paused ? "play" : "pause", `${paused ? "Resume" : "Pause"} the wallpaper`);

  onPress("#pause", { kind: "pause", paused: !paused });
}

/** @param {SiteSummary} summary */
function showActions(summary) {
  const { id: site, name, form, regrowth, user } = summary;
  const watched = find("#watched", HTMLInputElement);
  watched.checked = !summary.unwatched;
  watched.onchange = () => attempt({ kind: "watch", site, watched: watched.checked });
  find("#relocate").onclick = () => openAddressDialog(summary);
  const regrow = find("#regrow", HTMLButtonElement);
  regrow.disabled = !regrowth;
  regrow.title = regrowth ? "" : "This tree already grows from the site’s present name and address.";

  onPress("#refresh", { kind: "refresh", site });
  onPress(
    "#regrow",
    { kind: "regrow", site, form },
    {
      question: "Grow a new tree?",
      detail:
        "It will take its shape from the site’s present name, address and first day. The old tree cannot be brought back.",
      verb: "Regrow",
    },
  );
  onPress(
    "#plugin-tree button",
    { kind: "regrow", site, form: "classic" },
    {
      question: "Grow OpenStation’s tree?",
      detail:
        "You will get the tree that you know from your site’s dashboard. The present one cannot be brought back.",
      verb: "Regrow",
    },
  );
  onPress(
    "#remove",
    { kind: "remove", site },
    {
      question: `Remove ${name}?`,
      detail: `Its tree${user ? " and saved password" : ""} will be forgotten. The site itself is not changed.`,
      verb: "Remove",
    },
  );
}

/** @param {SiteSummary} site */
function showAccount(site) {
  const { signIn, signInGives, signInOffer, signInProblem, user } = site;
  find("#account").hidden = !user && !signInGives && !signInOffer;
  find("#sign-in").hidden = signIn === "signedIn";
  find("#sign-out").hidden = !user;
  setText(find("#sign-out"), signIn === "passwordMissing" ? "Stay signed out" : "Sign out");
  const isOnHold = signIn === "awaitingKeyring" || signIn === "blocked";
  const state =
    signIn === "signedIn"
      ? `Signed in as ${user}`
      : isOnHold
        ? `Cannot sign in as ${user} now`
        : "Not signed in";
  const offer = signInOffer ?? CLOSED;
  setText(find("#account-state"), state);
  setText(find("#account-hint"), SIGN_IN_TROUBLE[signIn] ?? signInProblem ?? (user ? "" : offer));
  find("#sign-in").onclick = () => openSignIn(connectionTo(site), offer, user ?? "");
  onPress("#sign-out", { kind: "signOut", site: site.id });
}

find("#welcome-form").append(addressForm("Grow my tree", null));
onPress("#notices button", { kind: "dismissNotices" });

const save = find("#save-picture");
save.onclick = () =>
  whileBusy(save, async () => {
    const path = await savePicture();
    if (path) toast(`Saved as ${path}`);
  });
