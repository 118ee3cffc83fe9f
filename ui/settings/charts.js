// Small charts, one step for each day. A day with no measurement is a gap, never a zero.

import { makeSvg } from "./dom.js";

/** A day that was up for less than this share of its time is marked as an outage, not a blip. */
const OUTAGE_BELOW = 0.98;

/**
 * @param {string} kind
 * @param {number} days
 * @param {SVGElement[]} shapes They run from 0 at the top to 1 at the bottom.
 */
function chart(kind, days, shapes) {
  const attributes = { class: kind, viewBox: `0 0 ${days} 1`, preserveAspectRatio: "none" };
  return makeSvg("svg", { ...attributes, "aria-hidden": "true" }, ...shapes);
}

/**
 * Bad days are taller as well as another colour, for those who cannot tell red from green.
 * @param {(number | null)[]} days Each the share of its time that the site was up.
 */
export function uptimeBars(days) {
  const heights = { unwatched: 0.2, up: 0.6, blip: 0.8, outage: 1 };
  /** @param {number | null} up */
  const kindOf = (up) =>
    up === null ? "unwatched" : up >= 1 ? "up" : up >= OUTAGE_BELOW ? "blip" : "outage";
  const paths = Object.entries(heights).map(([kind, height]) => {
    const bars = days.map((up, day) =>
      kindOf(up) === kind ? `M${day + 0.15} 1v${-height}h.7v${height}z` : "",
    );
    return makeSvg("path", { class: kind, d: bars.join("") });
  });
  return chart("bars", days.length, paths);
}

/**
 * @param {(number | null)[]} days
 * @param {boolean} isFromZero Otherwise it spans the values, so that a slow rise shows.
 */
export function line(days, isFromZero) {
  const values = days.filter((value) => value !== null);
  const [low, high] = [isFromZero ? 0 : Math.min(...values), Math.max(...values)];
  /** @param {number} value */
  const yOf = (value) => (high === low ? 0.5 : 0.85 - (0.75 * (value - low)) / (high - low));
  let [stroke, area] = ["", ""];
  days.forEach((value, day) => {
    if (value === null) return;
    const [x, y] = [day + 0.5, yOf(value)];
    const [begins, ends] = [(days[day - 1] ?? null) === null, (days[day + 1] ?? null) === null];
    // The short stroke makes a dot of a day that stands alone.
    stroke += begins ? `M${x} ${y}h.01` : `L${x} ${y}`;
    area += `${begins ? `M${x} 1` : ""}L${x} ${y}${ends ? "V1z" : ""}`;
  });
  return chart("line", days.length, [
    makeSvg("path", { class: "area", d: area }),
    makeSvg("path", { d: stroke }),
  ]);
}
