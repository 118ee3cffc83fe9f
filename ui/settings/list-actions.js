// What can be done with sites of the list, from whichever page, menu or key.

import { asProblem, exportSites, openSite } from "./backend.js";
import { find, setText } from "./dom.js";
import { attempt, confirmed, perform, toast, toastError, toastSaved, whileBusy } from "./feedback.js";
import { prefer } from "./preferences.js";
import { latest } from "./state.js";
import { alphabet, count, named } from "./words.js";

/** @import { Action, SiteSummary } from "../types/generated.js" */

/** @param {SiteSummary[]} sites */
export const idsOf = (sites) => sites.map(({ id }) => id);

/** @param {SiteSummary[]} sites */
const namesOf = (sites) => named(sites.map(({ name }) => name));

/** @param {SiteSummary[]} sites */
export const groupsOf = (sites) => [...new Set(sites.flatMap(({ group }) => group ?? []))].sort(alphabet);

/**
 * @param {SiteSummary} site
 * @param {"dashboard" | "write"} [page]
 */
export const visit = (site, page) => openSite(site.id, null, page).catch(toastError);

/**
 * The grove is of all sites, so no one of them is its subject.
 * @param {SiteSummary} site
 */
export const isOnWallpaper = (site) => site.active && latest.preferences.scene !== "grove";

/** @param {SiteSummary} site */
export async function putOnWallpaper(site) {
  await attempt({ kind: "select", site: site.id });
  if (latest.preferences.scene === "grove") await prefer("scene", "tree");
}

/**
 * @param {{ heading: string, hint: string, value: string, suggestions: string[] }} question
 * @param {(answer: string | null) => Action} actionFor
 */
function askForName({ heading, hint, value, suggestions }, actionFor) {
  const dialog = find("#name-dialog", HTMLDialogElement);
  const [field, error] = [find("#name", HTMLInputElement), find("#name-dialog .error-text")];
  setText(find("#name-heading"), heading);
  setText(find("#name-hint"), hint);
  setText(error, "");
  find("#name-suggestions").replaceChildren(...suggestions.map((name) => new Option(name)));
  field.value = value;
  find("#name-dialog form").onsubmit = (event) => {
    event.preventDefault();
    whileBusy(
      find("#name-dialog [type=submit]"),
      () => perform(actionFor(field.value.trim() || null)).then(() => dialog.close()),
      (problem) => setText(error, asProblem(problem).message),
    );
  };
  dialog.showModal();
  field.select();
}

/** @param {SiteSummary} site */
export function rename({ id, name, ownName, label }) {
  const hint = `What you call ${label}. Leave it empty to use the site’s own name.`;
  const question = { heading: "Rename", hint, value: ownName ?? name, suggestions: [] };
  // A name that is left as it was goes on following the site's own.
  askForName(question, (answer) => ({ kind: "rename", site: id, name: answer === name ? ownName : answer }));
}

/** @param {SiteSummary[]} sites */
export function regroup(sites) {
  const [group, other] = new Set(sites.map((site) => site.group));
  const question = {
    heading: `Group for ${namesOf(sites)}`,
    hint: "Such as Clients or Staging. A group stands together in the grove. Leave it empty for none.",
    value: other === undefined ? (group ?? "") : "",
    suggestions: groupsOf(latest.sites),
  };
  askForName(question, (answer) => ({ kind: "setGroup", sites: idsOf(sites), group: answer }));
}

/**
 * It asks first only if something would be lost that Undo cannot bring back.
 * @param {SiteSummary[]} sites
 */
export async function remove(sites) {
  const signedIn = sites.filter(({ user }) => user);
  const question = {
    question: `Remove ${namesOf(sites)}?`,
    detail: `The saved password for ${named(signedIn.map(({ label }) => label))} will be forgotten. All else can be brought back with Undo.`,
    verb: "Remove",
  };
  if (sites.length === 0 || (signedIn.length > 0 && !(await confirmed(question)))) return;
  await perform({ kind: "removeSeveral", sites: idsOf(sites) }).then(
    (warnings) => toast([`Removed ${namesOf(sites)}.`, ...warnings].join(" "), ["Undo", undo]),
    toastError,
  );
}

export async function undo() {
  const { removed } = latest;
  if (removed.length === 0) return;
  await perform({ kind: "undo" }).then(
    (warnings) => toast([`Brought back ${named(removed)}.`, ...warnings].join(" ")),
    toastError,
  );
}

/** @param {SiteSummary[]} sites */
export function check(sites) {
  toast(`Checking ${namesOf(sites)}…`);
  return perform({ kind: "checkNow", sites: idsOf(sites) }).then(
    () => toast(`Checked ${count(sites.length, "site")}.`),
    toastError,
  );
}

/** @param {"csv" | "json"} format */
export const saveList = (format) => exportSites(format).then(toastSaved, toastError);
