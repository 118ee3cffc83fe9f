// A site's last 90 days, from its journal.

import { asProblem, history } from "./backend.js";
import { line, uptimeBars } from "./charts.js";
import { find, make, setText } from "./dom.js";
import { changeDetector } from "./pacing.js";
import { capitalised, count, date, duration, since, speed, uptime } from "./words.js";

/** @import { Day, History, SiteSummary } from "../types/generated.js" */

/** @param {number} number */
const whole = (number) => number.toLocaleString("en");

/** @type {[field: Exclude<keyof Day, "day">, name: string, say: (value: number) => string][]} */
const CHARTS = [
  ["uptime", "Uptime", uptime],
  ["responseMs", "Time to answer", speed],
  ["views", "Views in 14 days", whole],
  ["posts", "Posts", whole],
  ["comments", "Comments", whole],
];
const MAX_TROUBLES = 12;

const isStale = changeDetector();
const hasChanged = changeDetector();
let shownSite = "";

/** @param {SiteSummary} site */
export async function showHistory({ id, state, checkedAt }) {
  if (id !== shownSite) draw(null);
  shownSite = id;
  // The journal may be megabytes long, so it is read only when it can have grown.
  if (!isStale([id, state, checkedAt])) return;
  try {
    const past = await history(id);
    if (id === shownSite) draw(past);
  } catch (error) {
    if (id === shownSite) setText(find("#no-history"), asProblem(error).message);
  }
}

/** @param {History | null} past */
function draw(past) {
  if (!hasChanged(past)) return;
  const { days = [], troubles = [] } = past ?? {};
  const measured = days.filter((day) => CHARTS.some(([field]) => day[field] !== null));
  setText(
    find("#no-history"),
    past && measured.length < 2 ? "These fill in day by day, while Living Tree runs." : "",
  );
  find("#charts").replaceChildren(...CHARTS.flatMap((kind) => figure(days, kind)));
  const ended = troubles.flatMap(({ headline, level, from, to }) => {
    if (!to || level === "note") return [];
    const length = duration((Date.parse(to) - Date.parse(from)) / 1000);
    const words = make("span", {}, capitalised(headline));
    return make("li", { className: "row" }, words, make("small", {}, `${since(from)}, for ${length}`));
  });
  find("#past-troubles").hidden = ended.length === 0;
  find("#past-troubles ul").replaceChildren(...ended.slice(0, MAX_TROUBLES));
}

/**
 * A chart whose caption tells the day under the pointer.
 * @param {Day[]} days
 * @param {(typeof CHARTS)[number]} kind
 */
function figure(days, [field, name, say]) {
  const values = days.map((day) => day[field]);
  const known = values.filter((value) => value !== null);
  const last = known.at(-1);
  if (last === undefined || known.length < 2) return [];
  const badDays = known.filter((share) => share < 1).length;
  const overall =
    field === "uptime"
      ? `${badDays ? `Outages on ${badDays} of` : "No outage in"} ${count(known.length, "day")} watched`
      : say(last);
  const [label, value] = [make("span", {}, name), make("strong", {}, overall)];
  const chart = field === "uptime" ? uptimeBars(values) : line(values, field === "responseMs");
  const range = `, from ${say(Math.min(...known))} to ${say(Math.max(...known))} over these days`;
  const caption = make("figcaption", {}, label, value, make("span", { className: "spoken" }, range));
  chart.onpointermove = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    const day = days[Math.floor(((clientX - left) / width) * days.length)];
    if (!day) return;
    setText(label, date(day.day).replace(/ \d+$/, ""));
    setText(value, day[field] === null ? "Not measured" : say(day[field]));
  };
  chart.onpointerleave = () => {
    setText(label, name);
    setText(value, overall);
  };
  return make("figure", { className: `chart ${field}` }, caption, chart);
}
