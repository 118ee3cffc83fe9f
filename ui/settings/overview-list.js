// The list of sites: its selection, keys and menu. Only the rows in view exist, so a list of a
// thousand costs no more than a list of ten.

import { find, setText } from "./dom.js";
import { attempt } from "./feedback.js";
import {
  check,
  idsOf,
  isOnWallpaper,
  putOnWallpaper,
  regroup,
  remove,
  rename,
  visit,
} from "./list-actions.js";
import { below, openMenu } from "./menu.js";
import { go } from "./navigation.js";
import { Row, showStrips } from "./overview-row.js";

/** @import { SiteId, SiteSummary } from "../types/generated.js" */
/** @import { MenuItem } from "./menu.js" */

const ROW_PX = 62;
/** Drawn beyond each edge, so that a quick scroll shows no gap. */
const SPARE_ROWS = 3;

const list = find("#sites");
const sheet = find("#rows");
sheet.style.setProperty("--row", `${ROW_PX}px`);

/** @type {SiteSummary[]} */
let sites = [];
/** @type {Map<SiteId, Row>} */
const rows = new Map();
/** @type {Set<SiteId>} */
let selected = new Set();
/** The row that keys act on. */
let cursor = 0;

/** @param {SiteSummary[]} arranged */
export function showList(arranged) {
  const followed = arranged.findIndex(({ id }) => id === sites[cursor]?.id);
  sites = arranged;
  cursor = followed >= 0 ? followed : Math.max(0, Math.min(cursor, sites.length - 1));
  // Nothing is done to a site that a search has hidden.
  selected = new Set(idsOf(sites).filter((id) => selected.has(id)));
  draw();
}

export function rewindList() {
  [sites, cursor, list.scrollTop] = [[], 0, 0];
}

/** @param {boolean} opensFirst */
export function enterList(opensFirst) {
  list.focus();
  moveTo(0);
  if (opensFirst) open();
}

function draw() {
  sheet.style.height = `${sites.length * ROW_PX}px`;
  const first = Math.floor(list.scrollTop / ROW_PX) - SPARE_ROWS;
  const last = Math.ceil((list.scrollTop + list.clientHeight) / ROW_PX) + SPARE_ROWS;
  // A screen reader needs the cursor's row wherever it is.
  const drawn = [...sites.entries()].filter(
    ([index]) => (index >= first && index < last) || index === cursor,
  );
  for (const [id, row] of rows) {
    if (drawn.some(([, site]) => site.id === id)) continue;
    row.element.remove();
    rows.delete(id);
  }
  let next = sheet.firstElementChild;
  for (const [index, site] of drawn) {
    const row = rows.get(site.id) ?? new Row(site);
    const { element } = row;
    rows.set(site.id, row);
    if (element === next) next = next.nextElementSibling;
    else sheet.insertBefore(element, next);
    row.show(site);
    element.style.top = `${index * ROW_PX}px`;
    element.ariaPosInSet = String(index + 1);
    element.ariaSetSize = String(sites.length);
    element.ariaSelected = String(selected.has(site.id));
    element.classList.toggle("cursor", index === cursor);
  }
  list.setAttribute("aria-activedescendant", cursorRow()?.id ?? "");
  showStrips([...rows.values()]);
  find("#selection").hidden = selected.size === 0;
  find("#table").classList.toggle("selecting", selected.size > 0);
  find("#select-all").classList.toggle("ticked", selected.size > 0 && selected.size === sites.length);
  setText(find("#selection-count"), `${selected.size.toLocaleString("en")} selected`);
}

const cursorRow = () => rows.get(sites[cursor]?.id ?? "")?.element;
const selection = () => sites.filter(({ id }) => selected.has(id));
/** The selection, or without one the cursor's site. */
const targets = () => (selected.size > 0 ? selection() : sites.slice(cursor, cursor + 1));

/**
 * @param {number} index
 * @param {boolean} [selectsBetween]
 */
function moveTo(index, selectsBetween) {
  const from = cursor;
  cursor = Math.max(0, Math.min(index, sites.length - 1));
  if (selectsBetween)
    for (const { id } of sites.slice(Math.min(from, cursor), Math.max(from, cursor) + 1)) selected.add(id);
  const top = cursor * ROW_PX;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_PX - list.clientHeight));
  draw();
}

function toggle() {
  const id = sites[cursor]?.id;
  if (id && !selected.delete(id)) selected.add(id);
  draw();
}

/** @param {SiteSummary[]} chosen */
function select(chosen) {
  selected = new Set(idsOf(chosen));
  draw();
}

function open() {
  const site = sites[cursor];
  if (site) go("site", site.id);
}

/**
 * @param {SiteSummary[]} chosen
 * @returns {MenuItem[]}
 */
function menuFor(chosen) {
  const [site] = chosen;
  if (!site) return [];
  const isOne = chosen.length === 1;
  const takesTurns = !chosen.every((it) => it.takesTurns);
  return [
    isOne && ["Show check-up", () => go("site", site.id)],
    isOne && !isOnWallpaper(site) && ["Put on wallpaper", () => putOnWallpaper(site)],
    ["Check now", () => check(chosen)],
    isOne && "line",
    isOne && ["Open site", () => visit(site)],
    isOne && ["Dashboard", () => visit(site, "dashboard")],
    isOne && ["Write a post", () => visit(site, "write")],
    "line",
    isOne && ["Rename…", () => rename(site)],
    ["Set group…", () => regroup(chosen)],
    [
      takesTurns ? "Let take turns on the wallpaper" : "Leave out of the wallpaper’s turns",
      () => attempt({ kind: "setTakesTurns", sites: idsOf(chosen), takesTurns }),
    ],
    "line",
    [isOne ? "Remove" : `Remove ${chosen.length} sites`, () => remove(chosen)],
  ];
}

/** @param {{ x: number, y: number }} [corner] */
function openRowMenu(corner) {
  const [site, row] = [sites[cursor], cursorRow()];
  if (!site || !row) return;
  list.classList.add("in-menu");
  openMenu(menuFor(selected.has(site.id) ? selection() : [site]), corner ?? below(row));
}

/** @param {MouseEvent} event */
function indexAt({ target }) {
  const row = target instanceof Element && target.closest("[role=option]");
  return row ? Number(row.ariaPosInSet) - 1 : null;
}

list.addEventListener("click", (event) => {
  const index = indexAt(event);
  if (index === null || !(event.target instanceof Element)) return;
  moveTo(index, event.shiftKey);
  if (event.shiftKey) return;
  if (event.target.closest(".more")) openRowMenu(event);
  else if (event.ctrlKey || event.metaKey || event.target.closest(".tick")) toggle();
  else open();
});

list.addEventListener("contextmenu", (event) => {
  const index = indexAt(event);
  if (index !== null) moveTo(index);
  // The menu key has no place of its own.
  if (index !== null || event.button !== 2) openRowMenu(index === null ? undefined : event);
});

list.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  const page = Math.floor(list.clientHeight / ROW_PX);
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
  const isCommand = event.ctrlKey || event.metaKey;
  const step = steps[key];
  if (step) moveTo(cursor + step, shiftKey);
  else if (key === "Enter") open();
  else if (key === " ") toggle();
  else if (key === "Escape") select([]);
  else if (key === "a" && isCommand) select(sites);
  else if (key === "Delete" || (key === "Backspace" && isCommand)) void (event.repeat || remove(targets()));
  else if (key === "F2") sites.slice(cursor, cursor + 1).forEach(rename);
  else if (key === "ContextMenu" || (key === "F10" && shiftKey)) openRowMenu();
  else return;
  event.preventDefault();
});

find("#menu").onclose = () => list.classList.remove("in-menu");
list.onscroll = draw;
addEventListener("resize", draw);
find("#select-all").onclick = () => select(selected.size === sites.length ? [] : sites);
find("#group-selected").onclick = () => regroup(selection());
find("#remove-selected").onclick = () => remove(selection()).then(() => list.focus());
find("#more-for-selected").onclick = () => openMenu(menuFor(selection()), below(find("#more-for-selected")));
