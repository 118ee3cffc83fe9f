// Numbers, dates and names as people say them.

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** @param {number} days */
export function age(days) {
  if (days < 90) return count(days, "day");
  return days < 731 ? count(Math.floor(days / 30.4), "month") : count(Math.floor(days / 365.25), "year");
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {number} hour From 0 to 24. */
export function clock(hour) {
  const minutes = Math.round(hour * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

/**
 * A time as people say it after "since".
 * @param {string} moment
 */
export function since(moment) {
  const [time, now] = [new Date(moment), new Date()];
  const hour = time.toLocaleTimeString("en-GB", { timeStyle: "short" });
  if (time.toDateString() === now.toDateString()) return hour;
  const year = time.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${time.toLocaleDateString("en-GB", { day: "numeric", month: "short", year })}, ${hour}`;
}

/** @param {string} day As in 2026-03-01. */
export function date(day) {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return count(Math.ceil(seconds), "second");
  if (seconds < 7200) return count(Math.round(seconds / 60), "minute");
  return seconds < 172_800
    ? count(Math.round(seconds / 3600), "hour")
    : count(Math.round(seconds / 86_400), "day");
}

/** @param {number} ms */
export function speed(ms) {
  return ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/**
 * Any outage at all keeps it from reading 100%.
 * @param {number} share From 0 to 1.
 */
export function uptime(share) {
  return `${Math.floor(share * 1000) / 10}%`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string[]} names Of sites. */
export function named(names) {
  return names.length > 2 ? count(names.length, "site") : names.join(" and ");
}

/** Orders names as people do, with "Shop 9" before "Shop 10". */
export const alphabet = new Intl.Collator(undefined, { numeric: true }).compare;
