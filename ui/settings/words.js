// Numbers as people say them.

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
 * @param {Date} time
 * @param {Date} now
 */
export function since(time, now) {
  const hour = time.toLocaleTimeString("en-GB", { timeStyle: "short" });
  if (time.toDateString() === now.toDateString()) return hour;
  const year = time.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${time.toLocaleDateString("en-GB", { day: "numeric", month: "long", year })}, ${hour}`;
}
