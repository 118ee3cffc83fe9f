// A site's page: its heading, its links and its tabs.

import { find, findAll, itemForKey, setText } from "./dom.js";
import { perform, whileBusy } from "./feedback.js";
import { isOnWallpaper, putOnWallpaper, visit } from "./list-actions.js";
import { go, hasList, place, siteInView } from "./navigation.js";
import { changeDetector } from "./pacing.js";
import { showCheckup } from "./site-checkup.js";
import { connectionTo, showDetails } from "./site-details.js";
import { showHistory } from "./site-history.js";
import { leaveLife, showLife } from "./site-life.js";
import { openShareDialog } from "./site-share.js";
import { showTree } from "./site-tree.js";
import { redraw } from "./state.js";

/** @import { Overview, SiteSummary } from "../types/generated.js" */

const tabs = findAll("#tabs [role=tab]", HTMLButtonElement);
const select = find("#select");
const addGuest = find("#guest button");
const hasArrived = changeDetector();
let openTab = "checkup";

/** @param {Overview} overview */
export function showSite(overview) {
  const site = siteInView();
  const stored = place.site === null ? null : site;
  if (hasArrived([place.page, place.site])) {
    openTab = "checkup";
    find("#checkup").scrollTop = 0;
  }
  if (openTab !== "life") leaveLife();
  if (place.page !== "site") return;

  setText(find("#title"), site?.name ?? "Snapshot file");
  const about = site ? [site.group, site.label, site.status] : ["Shown for this run only"];
  setText(find("#subtitle"), about.filter(Boolean).join(" · "));
  find("#back").hidden = !hasList(overview);
  find("#links").hidden = !site;
  find("#guest").hidden = !site || stored !== null;
  find("#tabs").hidden = find("#share").hidden = !stored;
  select.hidden = !stored || !hasList(overview);
  for (const tab of tabs) {
    const panel = find(`#${tab.getAttribute("aria-controls")}`);
    tab.ariaSelected = String(panel.id === openTab);
    tab.tabIndex = panel.id === openTab ? 0 : -1;
    panel.hidden = panel.id !== openTab || !site;
  }
  if (!site) return;

  showButtons(site);
  showCheckup(site, stored !== null);
  find("#history").hidden = !stored;
  if (!stored) return;
  if (openTab === "checkup") showHistory(stored);
  if (openTab === "tree") showTree(stored, overview);
  if (openTab === "life") showLife(stored, overview);
  if (openTab === "details") showDetails(stored, overview);
}

/** @param {SiteSummary} site */
function showButtons(site) {
  find("#open-site").onclick = () => visit(site);
  find("#open-dashboard").onclick = () => visit(site, "dashboard");
  find("#write-post").onclick = () => visit(site, "write");
  find("#share").onclick = () => openShareDialog(site);
  // It is not disabled, because that would take the keyboard's focus from it.
  select.ariaDisabled = String(isOnWallpaper(site));
  setText(select, isOnWallpaper(site) ? "On your wallpaper" : "Put on wallpaper");
  select.onclick = () => isOnWallpaper(site) || putOnWallpaper(site);
  addGuest.onclick = () =>
    whileBusy(addGuest, () => perform({ kind: "add", connection: connectionTo(site), credentials: null }));
}

for (const tab of tabs) {
  tab.onclick = () => {
    openTab = tab.getAttribute("aria-controls") ?? openTab;
    redraw();
  };
  // An arrow only moves the focus, since opening the life story begins a long read of the site.
  tab.onkeydown = (event) => itemForKey(event, tabs)?.focus();
}
find("#back").onclick = () => go("overview");
