// Where the user is: which page, which site and which day of its life. The preview follows.

import { act } from "./backend.js";
import { find, findAll, itemForKey, setText } from "./dom.js";
import { toastError } from "./feedback.js";
import { changeDetector, coalesced } from "./pacing.js";
import { latest, redraw, refresh } from "./state.js";
import { needsAttention } from "./trouble.js";

/** @import { Overview, SiteId } from "../types/generated.js" */

/** @typedef {"overview" | "site" | "wallpaper" | "settings"} Page */

/**
 * Only the user moves it, so sites that take turns on the wallpaper change no page. `site` is null
 * for what is not in the list: the demo, a guest or a file.
 * @type {{ page: Page, site: SiteId | null, day: string | null }}
 */
export const place = { page: "overview", site: null, day: null };

const buttons = findAll("nav [data-page]", HTMLButtonElement);
const pages = findAll(".page", HTMLElement);
const stage = find("#stage");
const hasLookChanged = changeDetector();
let isOpening = true;

/** @param {Overview} overview */
export const hasList = ({ sites, shown }) => sites.length > (shown.kind === "site" ? 1 : 0);

/** The site whose page it is. */
export const siteInView = () =>
  place.site === null ? latest.shown.site : (latest.sites.find(({ id }) => id === place.site) ?? null);

/** Resolves once the preview has been told what to show. */
export const look = coalesced(async () => {
  const { site, day } = place.page === "site" ? place : { site: null, day: null };
  if (hasLookChanged([site, day])) await act({ kind: "look", site, day }).catch(toastError);
});

/**
 * @param {Page} page
 * @param {SiteId | null} [site]
 */
export async function go(page, site = place.site) {
  Object.assign(place, { page, site, day: null });
  redraw();
  focusPage();
  await look();
  await refresh();
}

export function focusPage() {
  find(".page:not([hidden]) :is([data-first-focus], [name=address])").focus({ preventScroll: true });
}

/**
 * Leaves a place that is no more.
 * @param {Overview} overview
 */
function settle(overview) {
  const { sites, shown } = overview;
  if (!sites.some(({ id }) => id === place.site)) {
    if (place.site !== null && place.page === "site") place.page = "overview";
    place.site = (shown.kind === "site" && shown.site?.id) || null;
    place.day = null;
  }
  const isVisiting = isOpening && shown.kind !== "site";
  if (place.page === "overview" && (isVisiting || !hasList(overview))) place.page = "site";
  isOpening = false;
}

/** @param {Overview} overview */
export function showPlace(overview) {
  settle(overview);
  const isFirstRun = overview.shown.kind === "demo" && place.site === null;
  const shown = find(`#${place.page === "site" && isFirstRun ? "welcome" : place.page}`);
  const hadFocus = pages.some((page) => page !== shown && page.contains(document.activeElement));
  for (const page of pages) page.hidden = page !== shown;
  if (hadFocus) focusPage();
  for (const button of buttons) button.ariaCurrent = button.dataset.page === place.page ? "page" : null;
  find("[data-page=overview]").hidden = !hasList(overview);
  setText(find("#site-page-name"), isFirstRun ? "Welcome" : hasList(overview) ? "Site" : "My site");
  setText(find("#trouble-count"), String(overview.sites.filter(needsAttention).length || ""));

  // There is one preview, and it draws nothing while its page is hidden.
  const slot = shown.querySelector(".picture-slot");
  if (slot && stage.parentElement !== slot) slot.append(stage);
  look();
}

for (const button of buttons) button.onclick = () => go(/** @type {Page} */ (button.dataset.page));
find("nav").onkeydown = (event) =>
  itemForKey(event, findAll("nav button:not([hidden])", HTMLButtonElement))?.focus();
