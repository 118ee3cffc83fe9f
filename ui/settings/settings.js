// The Settings page, as far as its controls do not name a preference.

import * as backend from "./backend.js";
import { find, findAll, setText } from "./dom.js";
import { attempt, toastError, whileBusy } from "./feedback.js";
import { saveList, undo } from "./list-actions.js";
import { coalesced } from "./pacing.js";
import { named } from "./words.js";

/** @import { Overview } from "../types/generated.js" */

const [exportReport, exportAll] = [
  find("#export-report", HTMLButtonElement),
  find("#export-all", HTMLButtonElement),
];

/** @param {Overview} overview */
export function showSettings({ version, sites, removed, isIconsOrAnimation }) {
  setText(find("#version"), `Living Tree ${version}`);
  setText(find("#about"), `Living Tree, version ${version}`);
  find("#icons-row").hidden = !isIconsOrAnimation;
  exportReport.disabled = exportAll.disabled = sites.length === 0;
  find("#undo-row").hidden = removed.length === 0;
  setText(find("#removed-names"), named(removed));
}

exportReport.onclick = () => whileBusy(exportReport, () => saveList("csv"));
exportAll.onclick = () => whileBusy(exportAll, () => saveList("json"));
find("#undo").onclick = undo;
find("#quit").onclick = () => attempt({ kind: "quit" });
find("#show-help").onclick = () => find("#help-dialog", HTMLDialogElement).showModal();

const loginBoxes = findAll("[data-start-at-login]", HTMLInputElement);

/** @type {boolean | undefined} A wish to start at login, or not, that has not been passed on yet. */
let loginWish;

const settleLogin = coalesced(async () => {
  const wish = loginWish;
  loginWish = undefined;
  if (wish !== undefined) await backend.setStartAtLogin(wish).catch(toastError);
  const isOn = await backend.startsAtLogin();
  // An answer that a later click has outdated would flip the switch back.
  for (const box of loginBoxes) box.checked = loginWish ?? isOn;
});

for (const box of loginBoxes) {
  box.onchange = () => {
    loginWish = box.checked;
    settleLogin().catch(toastError);
  };
}
settleLogin().catch(toastError);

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
