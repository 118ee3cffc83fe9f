// Pins a site or a scene to a monitor.

import { find, make } from "./dom.js";
import { attempt } from "./feedback.js";
import { changeDetector } from "./pacing.js";

/** @import { Overview, Pin } from "../types/generated.js" */

const hasChanged = changeDetector();

/** @param {Overview} overview */
export function showDisplays({ monitors: statuses, sites, scenes, preferences: { pins } }) {
  const monitors = statuses.map(({ name }) => name);
  const siteNames = sites.map(({ id, name }) => [id, name]);
  if (!hasChanged([monitors, siteNames, pins])) return;
  const focused = document.activeElement?.ariaLabel;
  const groups = monitors.flatMap((monitor) => {
    const pin = pins[monitor] ?? { site: null, scene: null };
    const rows = [row(monitor, pin, "site", siteNames), row(monitor, pin, "scene", scenes)];
    return [make("h3", {}, monitor), make("div", { className: "group" }, ...rows)];
  });
  const displays = find("#displays");
  displays.replaceChildren(...groups);
  displays.hidden = monitors.length < 2 && !monitors.some((monitor) => monitor in pins);
  [...displays.querySelectorAll("select")].find((menu) => menu.ariaLabel === focused)?.focus();
}

/**
 * @param {string} monitor
 * @param {Pin} pin
 * @param {keyof Pin} key
 * @param {string[][]} choices Each a value and its name.
 */
function row(monitor, pin, key, choices) {
  const label = { site: "Site", scene: "Scene" }[key];
  const options = [["", "As chosen"], ...choices].map(
    ([value, name]) => new Option(name, value, false, value === pin[key]),
  );
  const menu = make("select", { ariaLabel: `${label} on ${monitor}` }, ...options);
  menu.onchange = () => attempt({ kind: "pin", monitor, pin: { ...pin, [key]: menu.value || null } });
  return make("label", { className: "row" }, label, menu);
}
