// The Overview page: how many sites need attention, and which of them the list shows, in what order.

import { find, setOptions, setText } from "./dom.js";
import { perform, whileBusy } from "./feedback.js";
import { groupsOf, saveList } from "./list-actions.js";
import { below, openMenu } from "./menu.js";
import { go, place } from "./navigation.js";
import { enterList, rewindList, showList } from "./overview-list.js";
import { latest, redraw } from "./state.js";
import { briefOn, gravity, needsAttention } from "./trouble.js";
import { alphabet, count, since } from "./words.js";

/** @import { Overview, SiteId, SiteSummary } from "../types/generated.js" */

const search = find("#search", HTMLInputElement);
const filter = find("#filter", HTMLSelectElement);
const [sort, checkAll, exportButton] = [find("#sort"), find("#check-all"), find("#export")];

/**
 * The rows as they were last arranged. News changes what a row says, and never where it is; null
 * has them arranged anew.
 * @type {SiteId[] | null}
 */
let order = null;

/** @param {string} text */
const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

/** @param {SiteSummary[]} sites */
function matching(sites) {
  const words = fold(search.value).split(" ").filter(Boolean);
  /** @param {SiteSummary} site */
  const isFound = (site) => {
    const trouble = needsAttention(site) ? `${briefOn(site).what} ${site.state}` : "";
    const text = fold(`${site.name} ${site.url} ${site.label} ${site.group ?? ""} ${trouble}`);
    return words.every((word) => text.includes(word));
  };
  /** @param {SiteSummary} site */
  const passes = (site) =>
    filter.value === "" ||
    (filter.value === "trouble" ? needsAttention(site) : filter.value === `group ${site.group ?? ""}`);
  return sites.filter((site) => passes(site) && (words.length === 0 || isFound(site)));
}

/** @param {SiteSummary[]} sites */
function arranged(sites) {
  const wanted = matching(sites).sort((a, b) => gravity(b) - gravity(a) || alphabet(a.name, b.name));
  const isUnwatched = !document.hasFocus() && !document.body.matches(":hover");
  const byId = new Map(sites.map((site) => [site.id, site]));
  // A site that was removed keeps its place in the order, for Undo.
  const ids = new Set([...(isUnwatched ? [] : (order ?? [])), ...wanted.map(({ id }) => id)]);
  order = [...ids];
  const rows = order.flatMap((id) => byId.get(id) ?? []);
  sort.hidden = rows.every((site, index) => gravity(site) <= gravity(rows[index - 1] ?? site));
  return rows;
}

/** @param {SiteSummary[]} sites */
function summary(sites) {
  const troubled = sites.filter(needsAttention).length;
  const well = sites.filter(({ state }) => state === "well").length;
  const all = count(sites.length, "site");
  if (troubled > 0)
    return `${troubled.toLocaleString("en")} of ${all} ${troubled === 1 ? "needs" : "need"} attention`;
  if (sites.some(({ offline }) => offline)) return "This computer seems to be offline";
  if (well === sites.length)
    return well === 1 ? "Your site is well" : well === 2 ? "Both sites are well" : `All ${all} are well`;
  return well === 0 ? `${all}, none checked yet` : `${well.toLocaleString("en")} of ${all} known to be well`;
}

/** @param {Overview} overview */
function lastCheck({ sites, checking }) {
  if (checking) return `Checking… ${checking.done} of ${checking.total}`;
  const last = sites.reduce((time, { checkedAt }) => (checkedAt && checkedAt > time ? checkedAt : time), "");
  const waiting = sites.filter(({ checkedAt, unwatched }) => !checkedAt && !unwatched).length;
  const parts = [
    last && `Last check ${since(last)}`,
    waiting && `${count(waiting, "site")} still to be checked`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Overview} overview */
export function showOverview(overview) {
  if (place.page !== "overview") return void (order = null);
  const { sites } = overview;
  setText(find("#summary"), summary(sites));
  setText(find("#last-check"), lastCheck(overview));
  const groups = groupsOf(sites).map((group) => [`group ${group}`, group]);
  if (groups.length > 0) groups.push(["group ", "In no group"]);
  const choices = [["", "All sites"], ["trouble", "Need attention"], ...groups];
  setOptions(filter, choices, choices.some(([value]) => value === filter.value) ? filter.value : "");
  const rows = arranged(sites);
  const nothing =
    filter.value === "trouble" && !search.value ? "No site needs attention." : "No site matches.";
  setText(find("#no-match"), rows.length > 0 ? "" : nothing);
  showList(rows);
}

function rearrange() {
  order = null;
  rewindList();
  redraw();
}

export function findSite() {
  if (place.page !== "overview") go("overview");
  search.focus();
  search.select();
}

search.oninput = filter.onchange = rearrange;
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" || event.key === "ArrowDown") {
    event.preventDefault();
    enterList(event.key === "Enter");
  } else if (event.key === "Escape") {
    search.value = "";
    rearrange();
  }
});
sort.onclick = () => {
  rearrange();
  enterList(false);
};
checkAll.onclick = () =>
  whileBusy(checkAll, async () => {
    await perform({ kind: "checkNow", sites: null });
    const isInUse = find("#table").matches(":hover, :focus-within") || document.querySelector("dialog[open]");
    if (!isInUse && latest.sites.some(needsAttention)) rearrange();
  });
exportButton.onclick = () =>
  openMenu(
    [
      ["Report for a spreadsheet (CSV)…", () => saveList("csv")],
      ["Everything, for another computer…", () => saveList("json")],
    ],
    below(exportButton),
  );
