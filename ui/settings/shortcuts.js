// The keys that work on every page, and their list in the Help.

import { openAddressDialog } from "./add-form.js";
import { closeWindow } from "./backend.js";
import { find, make } from "./dom.js";
import { attempt, toastError } from "./feedback.js";
import { undo } from "./list-actions.js";
import { go, hasList, place } from "./navigation.js";
import { findSite } from "./overview.js";
import { latest } from "./state.js";

const IS_MAC = navigator.userAgent.includes("Macintosh");
const COMMAND = IS_MAC ? "⌘" : "Ctrl+";

/** @type {Record<string, [does: string, run: () => unknown]>} */
const COMMANDS = {
  n: ["Add sites", () => openAddressDialog(null)],
  f: ["Search your sites", () => hasList(latest) && findSite()],
  r: ["Check now", () => find(place.page === "site" ? "#refresh" : "#check-all").click()],
  z: ["Undo removing", undo],
  1: ["Overview", () => go("overview")],
  2: ["Site", () => go("site")],
  3: ["Wallpaper", () => go("wallpaper")],
  ",": ["Settings", () => go("settings")],
  w: ["Close this window", () => closeWindow().catch(toastError)],
  q: ["Quit", () => attempt({ kind: "quit" })],
};

/** @type {[keys: string, does: string][]} */
const IN_THE_LIST = [
  ["Space", "Select a site"],
  ["F2", "Rename it"],
  ["Shift+F10", "Its menu"],
  [IS_MAC ? "⌘⌫" : "Delete", "Remove it"],
];

addEventListener("keydown", (event) => {
  document.body.classList.add("keyed");
  if (event.defaultPrevented || event.altKey) return;
  const isTyping =
    event.target instanceof Element &&
    event.target.matches("textarea, [type=text], [type=search], [type=number], [type=password]");
  const isInDialog = document.querySelector("dialog[open]") !== null;
  if (!(IS_MAC ? event.metaKey : event.ctrlKey)) {
    if (isInDialog) return;
    if (event.key === "F1") find("#show-help").click();
    if (event.key === "Escape" && !isTyping && place.page === "site" && hasList(latest)) go("overview");
    return;
  }
  const key = event.key.toLowerCase();
  if (isTyping && (key === "z" || key === "a")) return;
  const command = COMMANDS[key];
  // Selecting all would mark the window's words, as on a web page.
  if (command || key === "a") event.preventDefault();
  if (!event.repeat && (!isInDialog || key === "w" || key === "q")) command?.[1]();
});

const listed = Object.entries(COMMANDS).map(([key, [does]]) => [COMMAND + key.toUpperCase(), does]);
for (const [keys = "", does = ""] of [...listed, ...IN_THE_LIST])
  find("#shortcuts").append(make("dt", {}, make("kbd", {}, keys)), make("dd", {}, does));
