// The monitors as they stand on the desk. Each can have a site and a scene of its own.

import { find, findAll, make, setOptions, setText } from "./dom.js";
import { attempt } from "./feedback.js";
import { changeDetector } from "./pacing.js";
import { redraw } from "./state.js";
import { capitalised } from "./words.js";

/** @import { MonitorStatus, Overview } from "../types/generated.js" */

const DIAGRAM_PX = { width: 190, height: 110 };

const diagram = find("#diagram");
const menus = findAll("[data-pin]", HTMLSelectElement);
const hasLayoutChanged = changeDetector();
let chosen = "";

/**
 * @param {Overview} overview
 * @param {string[][]} siteNames Each an id and a name.
 */
export function showMonitors({ monitors, scenes, preferences: { pins } }, siteNames) {
  const status = monitors.find(({ name }) => name === chosen) ?? monitors[0];
  find("#monitors").hidden = monitors.length < 2 && !monitors.some(({ name }) => name in pins);
  if (!status) return;
  const { name: monitor, summary, problem } = status;
  if (hasLayoutChanged(monitors.map(({ name, area }) => [name, area]))) drawDiagram(monitors);
  for (const radio of diagram.querySelectorAll("input")) radio.checked = radio.value === monitor;
  setText(find("#monitor-name"), monitor);
  setText(find("#monitor-state"), capitalised(problem ? `${summary}. ${problem}` : summary));

  const pin = pins[monitor] ?? { site: null, scene: null };
  for (const menu of menus) {
    const key = menu.dataset.pin === "site" ? "site" : "scene";
    menu.ariaLabel = `${capitalised(key)} on ${monitor}`;
    setOptions(menu, [["", "As chosen"], ...(key === "site" ? siteNames : scenes)], pin[key] ?? "");
    menu.onchange = () => attempt({ kind: "pin", monitor, pin: { ...pin, [key]: menu.value || null } });
  }
}

/** @param {MonitorStatus[]} monitors */
function drawDiagram(monitors) {
  const boxes = monitors.map(({ name, area }, index) => {
    // Monitors whose place is not known stand in a row.
    const [x, y, width, height] = area ?? [index * 1920, 0, 1920, 1080];
    return { name, x, y, width, height };
  });
  const [left, top] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - left;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - top;
  const scale = Math.min(DIAGRAM_PX.width / width, DIAGRAM_PX.height / height);
  /** @param {number} length */
  const px = (length) => `${length * scale}px`;
  Object.assign(diagram.style, { width: px(width), height: px(height) });
  const screens = boxes.map((box) => {
    const radio = make("input", { type: "radio", name: "monitor", value: box.name });
    radio.onchange = () => {
      chosen = box.name;
      redraw();
    };
    const screen = make("label", { title: box.name }, radio, make("span", {}, box.name));
    Object.assign(screen.style, {
      left: px(box.x - left),
      top: px(box.y - top),
      width: px(box.width),
      height: px(box.height),
    });
    return screen;
  });
  diagram.replaceChildren(...screens);
}
