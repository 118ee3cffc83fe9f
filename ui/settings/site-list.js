// The list of sites, with its search field and thumbnails.

import { openAddressDialog } from "./address-form.js";
import { thumbnail } from "./backend.js";
import { find, findAll, itemForKey, make, paintPng, setText } from "./dom.js";
import { attempt } from "./feedback.js";
import { coalesced } from "./pacing.js";

/** @import { Overview, SiteId, SiteSummary } from "../types/generated.js" */

/** A list this long gets a search field. */
const SEARCHABLE = 8;

const list = find("#sites");
const search = find("#search", HTMLInputElement);
const alphabet = new Intl.Collator(undefined, { numeric: true });
/** @type {Map<SiteId, Row>} */
const rows = new Map();

/** @param {SiteSummary} site */
const isTroubled = ({ problem, state }) => problem !== null || state === "down" || state === "ailing";

class Row {
  picture = make("canvas", { ariaHidden: "true" });
  #name = make("strong", { dir: "auto" });
  #status = make("small");
  button = make("button", {}, this.picture, make("span", {}, this.#name, this.#status));
  element = make("li", {}, this.button);
  isInView = false;
  #paintedKey = "";

  /** @param {SiteSummary} site */
  constructor(site) {
    this.site = site;
    this.element.dataset.id = site.id;
    this.button.onclick = () => attempt({ kind: "select", site: site.id });
    viewWatcher.observe(this.element);
  }

  /** @param {SiteSummary} site */
  show(site) {
    this.site = site;
    const isRefused = site.signIn === "refused" && !isTroubled(site);
    setText(this.#name, site.name);
    setText(this.#status, isRefused ? "password refused" : site.status);
    this.#status.classList.toggle("troubled", isRefused || isTroubled(site));
    this.#status.classList.toggle("down", site.state === "down");
    this.button.title = site.label;
    this.button.ariaCurrent = String(site.active);
  }

  get needsPicture() {
    return this.isInView && this.#paintedKey !== this.site.pictureKey;
  }

  async paint() {
    this.#paintedKey = this.site.pictureKey;
    await paintPng(this.picture, await thumbnail(this.site.id));
  }
}

/** One at a time and only those in view, so that a long list costs no more than a short one. */
const paintThumbnails = coalesced(async () => {
  for (const row of rows.values()) {
    if (row.needsPicture) await row.paint().catch(console.warn);
  }
});

const viewWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const row = target instanceof HTMLElement && rows.get(target.dataset.id ?? "");
    if (row) row.isInView = isIntersecting;
  }
  paintThumbnails();
});

const visibleButtons = () => findAll("#sites li:not([hidden]) button", HTMLButtonElement);

/** @param {string} text */
const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

function filter() {
  const words = search.hidden ? [] : fold(search.value).split(" ");
  for (const { site, element, button } of rows.values()) {
    const text = fold(
      `${site.name} ${site.label} ${site.url} ${isTroubled(site) ? `${site.status} ${site.state}` : ""}`,
    );
    element.hidden = !words.every((word) => text.includes(word));
    button.tabIndex = -1;
  }
  // The whole list is one stop for the Tab key; the arrow keys move within it.
  const buttons = visibleButtons();
  const stop = buttons.find((button) => button.ariaCurrent === "true") ?? buttons[0];
  if (stop) stop.tabIndex = 0;
  setText(find("#no-match"), stop ? "" : "No site matches.");
}

/** @param {Overview} overview */
export function showSiteList({ sites }) {
  find("#sidebar").hidden = sites.length === 0;
  find("#rotation").hidden = sites.length < 2;
  search.hidden = sites.length < SEARCHABLE;
  setText(find("#site-count"), search.hidden ? "" : String(sites.length));

  const ids = new Set(sites.map((site) => site.id));
  for (const [id, { element }] of rows) {
    if (ids.has(id)) continue;
    viewWatcher.unobserve(element);
    element.remove();
    rows.delete(id);
  }
  let place = list.firstElementChild;
  for (const site of sites.toSorted((a, b) => alphabet.compare(a.name, b.name))) {
    const row = rows.get(site.id) ?? new Row(site);
    rows.set(site.id, row);
    // Moving a row would take the focus from it, so rows that are in place stay.
    if (row.element === place) place = place.nextElementSibling;
    else list.insertBefore(row.element, place);
    if (site.active && row.button.ariaCurrent !== "true") {
      requestAnimationFrame(() => row.element.scrollIntoView({ block: "nearest" }));
    }
    row.show(site);
  }
  filter();
  paintThumbnails();
}

list.addEventListener("keydown", (event) => itemForKey(event, visibleButtons())?.focus());
search.addEventListener("input", filter);
search.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") visibleButtons()[0]?.click();
  if (key === "ArrowDown") visibleButtons()[0]?.focus();
});
find("#add-site").onclick = () => openAddressDialog(null);
