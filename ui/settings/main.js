// The settings window. Rust holds the state: each part draws the latest overview and sends actions.

import { Player } from "../wallpaper/player.js";
import * as backend from "./backend.js";
import { showChoices } from "./choices.js";
import { showCreature } from "./creature.js";
import { showDisplays } from "./displays.js";
import { find, findAll, itemForKey } from "./dom.js";
import { toastError } from "./feedback.js";
import { showFindings } from "./findings.js";
import { showLegend } from "./legend.js";
import { coalesced } from "./pacing.js";
import { showPower } from "./power.js";
import { showPreferences } from "./preferences.js";
import { showSite } from "./site.js";
import { showSiteList } from "./site-list.js";
import { showTuner } from "./tuner.js";

const tabs = findAll("[role=tab]", HTMLButtonElement);

/** @param {HTMLElement | undefined} chosen */
function selectTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
}

for (const tab of tabs) {
  tab.onclick = () => selectTab(tab);
  tab.onkeydown = (event) => {
    const next = itemForKey(event, tabs);
    next?.focus();
    next?.click();
  };
}
selectTab(tabs[0]);

// A browser's menu, with its Back and Reload, has no place here except where there is text to edit.
addEventListener("contextmenu", (event) => {
  if (!(event.target instanceof Element && event.target.matches("input, textarea"))) event.preventDefault();
});

const refresh = coalesced(async () => {
  const overview = await backend.overview();
  for (const show of [
    showSiteList,
    showSite,
    showFindings,
    showLegend,
    showChoices,
    showCreature,
    showDisplays,
    showPower,
    showPreferences,
    showTuner,
  ])
    show(overview);
});

await backend.onChange(refresh);
await refresh().catch(toastError);
document.body.hidden = false;
find("#welcome input").focus();
new Player(find("#preview", HTMLCanvasElement));
