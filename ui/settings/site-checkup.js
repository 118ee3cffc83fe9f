// How a site is: what is wrong, since when, and what to do about it.

import { openSite } from "./backend.js";
import { find, make, setBanner, setText } from "./dom.js";
import { attempt, confirmed, perform, toastError, whileBusy } from "./feedback.js";
import { changeDetector } from "./pacing.js";
import { signIn } from "./site-details.js";
import { SIGN_IN_TROUBLE, isBlocked, toneOf } from "./trouble.js";
import { count, date, since, speed } from "./words.js";

/** @import { Finding, FindingId, SiteSummary } from "../types/generated.js" */

const TONES = { critical: "error", warning: "warning", note: "note" };

const panel = find("#checkup");
const checkNow = find("#refresh");
const haveFindingsChanged = changeDetector();

/**
 * @param {SiteSummary} site
 * @param {boolean} isStored
 */
export function showCheckup(site, isStored) {
  find("#verdict").dataset.state = toneOf(site);
  setText(find("#verdict strong"), verdict(site));
  setText(find("#verdict small"), lastCheck(site));
  checkNow.hidden = !isStored;
  checkNow.onclick = () => whileBusy(checkNow, () => perform({ kind: "refresh", site: site.id }));

  // An outage is why the figures cannot be read, and it has been told already.
  const isExplained = site.state === "down" || site.findings.some(({ id }) => id === "maintenance");
  setBanner(find("#problem"), isExplained ? null : site.problem);
  setBanner(find("#account-problem"), SIGN_IN_TROUBLE[site.signIn]);
  find("#account-problem button").onclick = () => signIn(site);

  if (haveFindingsChanged([site.id, isStored, site.findings, site.muted, new Date().toDateString()]))
    showFindings(site, isStored);
  const expiry = site.certificateExpires;
  setText(find("#certificate"), expiry ? `Its security certificate runs until ${date(expiry)}.` : "");
}

/** @param {SiteSummary} site */
function verdict(site) {
  const { state, unwatched, offline, problem } = site;
  // A failed reading may be the first sign of an outage that the next visits will confirm.
  if (state === "well" && problem) return "The home page was well at the last visit";
  if (state !== "unknown")
    return { well: "The site is well", ailing: "The site needs attention", down: "The site is down" }[state];
  if (unwatched) return "This site is not watched";
  if (offline) return "This computer seems to be offline";
  return isBlocked(site) ? "Cannot check the site" : "Checking the site…";
}

/**
 * @param {SiteSummary} site
 * @param {boolean} isStored
 */
function showFindings(site, isStored) {
  const list = find("#findings");
  const hadFocus = document.activeElement?.closest("#findings, #small-findings ul");
  const notes = site.findings.filter(({ id, level }) => level === "note" && id !== "blocked");
  const serious = site.findings.filter((it) => !notes.includes(it));
  if (list.matches(":hover")) {
    // A new finding must not push its Mute button under the pointer, so it goes last.
    const shown = [...list.querySelectorAll("li")].map(({ dataset }) => dataset.id);
    serious.sort((a, b) => Number(shown.includes(b.id)) - Number(shown.includes(a.id)));
  }
  /** @param {Finding} finding */
  const show = (finding) => card(site, finding, isStored);
  list.replaceChildren(...serious.map(show));
  find("#small-findings ul").replaceChildren(...notes.map(show), ...site.muted.map((it) => muted(site, it)));
  find("#small-findings").hidden = notes.length + site.muted.length === 0;
  const counts = [
    notes.length && count(notes.length, "small thing to improve", "small things to improve"),
    site.muted.length && `${site.muted.length} muted`,
  ];
  setText(find("#small-findings summary"), counts.filter(Boolean).join(", "));
  if (hadFocus) panel.focus({ preventScroll: true });
}

/** @param {SiteSummary} site */
function lastCheck({ checkedAt, responseMs, state }) {
  if (!checkedAt) return "";
  const answer = responseMs === null || state === "down" ? "" : ` · answers in ${speed(responseMs)}`;
  return `Last check ${since(checkedAt)}${answer}`;
}

/**
 * @param {SiteSummary} site
 * @param {Finding} finding
 * @param {boolean} isStored
 */
function card(site, { id, level, message, advice, link, since: start }, isStored) {
  const buttons = make("div", { className: "buttons" });
  if (link)
    buttons.append(
      make("button", { onclick: () => openSite(site.id, id).catch(toastError) }, "Open in WordPress"),
    );
  if (isStored) {
    const title = "Stop counting this as trouble on this site";
    buttons.append(
      make("button", { title, onclick: () => mute(site, id) }, id === "emptied" ? "Accept…" : "Mute"),
    );
  }
  const item = make(
    "li",
    { className: `banner finding ${TONES[level]}` },
    make(
      "p",
      {},
      make("strong", {}, message),
      " ",
      make("time", { dateTime: start }, `Since ${since(start)}.`),
    ),
    make("p", {}, advice),
    buttons,
  );
  item.dataset.id = id;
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
