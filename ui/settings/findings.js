// How the site on screen is: what is wrong, since when, and what to do about it.

import { openSite, reliability } from "./backend.js";
import { find, make, setText } from "./dom.js";
import { attempt, confirmed, toastError } from "./feedback.js";
import { changeDetector } from "./pacing.js";
import { count, since } from "./words.js";

/** @import { Finding, FindingId, Overview, Reliability, SiteSummary } from "../types/generated.js" */

const TONES = { critical: "error", warning: "warning", note: "note" };
const haveFindingsChanged = changeDetector();
const isMonthStale = changeDetector();

/** @param {Overview} overview */
export function showFindings({ shown: { kind, site } }) {
  find("#checkup").hidden = find("#open-site").hidden = !site;
  if (!site) return;
  const isStored = kind === "site";
  find("#open-site").onclick = () => openSite(site.id, null).catch(toastError);
  find("#verdict").dataset.state = site.state;
  setText(find("#verdict strong"), verdict(site));
  if (haveFindingsChanged([site.id, isStored, site.findings, site.muted, new Date().toDateString()])) {
    const notes = site.findings.filter(({ id, level }) => level === "note" && id !== "blocked");
    /** @param {Finding} finding */
    const show = (finding) => card(site, finding, isStored);
    find("#findings").replaceChildren(...site.findings.filter((it) => !notes.includes(it)).map(show));
    find("#small-findings ul").replaceChildren(
      ...notes.map(show),
      ...site.muted.map((it) => muted(site, it)),
    );
    find("#small-findings").hidden = notes.length + site.muted.length === 0;
    const counts = [
      notes.length && count(notes.length, "note"),
      site.muted.length && `${site.muted.length} muted`,
    ];
    setText(find("#small-findings summary"), counts.filter(Boolean).join(", "));
  }
  // The journal may be megabytes long, so it is read only when the figures can have moved.
  if (isMonthStale([site.id, site.state, Math.floor(Date.now() / 60_000)])) {
    setText(find("#verdict small"), "");
    if (isStored) reliability(site.id).then((it) => setText(find("#verdict small"), month(it)), console.warn);
  }
}

/** @param {SiteSummary} site */
function verdict({ state, unwatched, offline, findings, muted, problem }) {
  // A failed reading may be the first sign of an outage that the next visits will confirm.
  if (state === "well" && problem) return "The home page was well at the last visit";
  if (state !== "unknown")
    return { well: "The site is well", ailing: "The site needs attention", down: "The site is down" }[state];
  if (unwatched) return "This site is not watched";
  if (offline) return "Cannot check the site: this computer seems to be offline";
  const isBlocked = findings.some(({ id }) => id === "blocked") || muted.some(([id]) => id === "blocked");
  return isBlocked ? "Cannot check the site" : "Checking the site…";
}

/** @param {Reliability | null} past */
function month(past) {
  if (!past || past.watchedSeconds < 3600) return "";
  // Any outage at all keeps it from reading 100%.
  const uptime = Math.floor(past.uptime * 10_000) / 100;
  const speed = past.responseMs === null ? "" : `, answering in ${past.responseMs} ms on average`;
  return `Up ${uptime}% of the ${count(Math.floor(past.watchedSeconds / 3600), "hour")} watched in 30 days${speed}`;
}

/**
 * @param {SiteSummary} site
 * @param {Finding} finding
 * @param {boolean} isStored
 */
function card(site, { id, level, message, advice, link, since: start }, isStored) {
  const words = make(
    "p",
    {},
    make("strong", {}, message),
    ` Since ${since(new Date(start), new Date())}.`,
    make("small", {}, advice),
  );
  const item = make("li", { className: `banner ${TONES[level]}` }, words);
  item.dataset.id = id;
  if (link)
    item.append(
      make("button", { onclick: () => openSite(site.id, id).catch(toastError) }, "Open in WordPress"),
    );
  if (isStored)
    item.append(make("button", { onclick: () => mute(site, id) }, id === "emptied" ? "Accept…" : "Mute"));
  return item;
}

/**
 * @param {SiteSummary} site
 * @param {FindingId} finding
 */
async function mute(site, finding) {
  const question = {
    question: "Did you remove these posts?",
    detail: "The site’s present size will count as its true one from now on.",
    verb: "Accept",
  };
  if (finding !== "emptied" || (await confirmed(question)))
    attempt({ kind: "mute", site: site.id, finding, muted: true });
}

/**
 * @param {SiteSummary} site
 * @param {[FindingId, string]} entry
 */
function muted(site, [finding, headline]) {
  const onclick = () => attempt({ kind: "mute", site: site.id, finding, muted: false });
  return make(
    "li",
    { className: "banner note" },
    make("p", {}, `Muted: ${headline}`),
    make("button", { onclick }, "Unmute"),
  );
}
