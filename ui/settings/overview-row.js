// One site in the list: its tree, how it is, what to do, and its last 30 days.

import { strips, thumbnail } from "./backend.js";
import { uptimeBars } from "./charts.js";
import { icon, make, setText } from "./dom.js";
import { isOnWallpaper } from "./list-actions.js";
import { coalesced } from "./pacing.js";
import { showPicture } from "./pictures.js";
import { briefOn, toneOf } from "./trouble.js";
import { since, speed, uptime } from "./words.js";

/** @import { SiteSummary, Strip } from "../types/generated.js" */

/** The uptime of a shorter watch would pass for that of the month beside it. */
const LEAST_WATCHED_SECONDS = 3600;

export class Row {
  #picture = make("canvas", { ariaHidden: "true" });
  #name = make("strong", { dir: "auto" });
  #onWallpaper = make(
    "span",
    { role: "img", ariaLabel: "On the wallpaper", title: "On the wallpaper" },
    icon("monitor"),
  );
  #address = make("small");
  #what = make("b");
  #since = make("span", { className: "hint" });
  #advice = make("small");
  #month = make("span", { className: "month" });
  #speed = make("span", { className: "speed" });
  #stripKey = "";

  element = make(
    "div",
    { role: "option" },
    make("span", { className: "tick" }),
    this.#picture,
    make("span", { className: "who" }, make("span", {}, this.#name, this.#onWallpaper), this.#address),
    make("span", { className: "how" }, make("span", {}, this.#what, this.#since), this.#advice),
    this.#month,
    this.#speed,
    make("span", { className: "more", title: "More", ariaHidden: "true" }, icon("more")),
  );

  /** @param {SiteSummary} site */
  constructor(site) {
    this.site = site;
    this.element.id = `row-${site.id}`;
  }

  /** @param {SiteSummary} site */
  show(site) {
    this.site = site;
    const { what, since: start, advice = "" } = briefOn(site);
    this.element.dataset.state = toneOf(site);
    setText(this.#name, site.name);
    this.#onWallpaper.hidden = !isOnWallpaper(site);
    setText(this.#address, site.group ? `${site.group} · ${site.label}` : site.label);
    setText(this.#what, what);
    setText(this.#since, start ? ` since ${since(start)}` : "");
    setText(this.#advice, advice);
    this.#advice.title = advice;
    setText(this.#speed, site.responseMs === null || site.state === "down" ? "" : speed(site.responseMs));
    showPicture(this.#picture, site.pictureKey, () => thumbnail(site.id));
  }

  /** Whether its strip is to be asked for. It says so once for each check of the site. */
  claimStrip() {
    return this.#stripKey !== (this.#stripKey = `${this.site.state} ${this.site.checkedAt}`);
  }

  /** @param {Strip} strip */
  showStrip({ days, reliability }) {
    const isTelling = reliability && reliability.watchedSeconds >= LEAST_WATCHED_SECONDS;
    const words = isTelling ? `Up ${uptime(reliability.uptime)}` : "No history yet";
    this.#month.replaceChildren(uptimeBars(days), make("small", {}, words));
  }
}

/** @type {Row[]} */
let inView = [];

const loadStrips = coalesced(async () => {
  const rows = inView.filter((row) => row.claimStrip());
  if (rows.length === 0) return;
  const loaded = await strips(rows.map(({ site }) => site.id));
  loaded.forEach((strip, index) => rows[index]?.showStrip(strip));
});

/** @param {Row[]} rows */
export function showStrips(rows) {
  inView = rows;
  loadStrips().catch(console.warn);
}
