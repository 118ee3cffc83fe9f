// What each thing in the scene means, with its real number.

import { find, icon, make, setText } from "./dom.js";
import { changeDetector } from "./pacing.js";
import { notesOn } from "./scene-notes.js";
import { age, count, percent } from "./words.js";

/** @import { Overview, Season } from "../types/generated.js" */

/**
 * @typedef {object} Entry
 * @property {"siteAgeDays" | "totalPosts" | "totalPages" | "totalCategories" | "totalTags" | "totalComments" | "traffic" | "activeUsers" | "seoHealth" | "performance"} field
 * @property {string} thing In the scene.
 * @property {string} subject On the site.
 * @property {(value: number) => string} measured
 * @property {(value: number) => string} [estimated]
 * @property {[name: string, hue: number]} glyph
 */

/** @type {Entry[]} */
const ENTRIES = [
  {
    field: "siteAgeDays",
    thing: "Height and branches",
    subject: "Age",
    glyph: ["tree", 28],
    measured: (days) => `${age(days)} old`,
    estimated: (days) => `About ${age(days)} old`,
  },
  {
    field: "totalPosts",
    thing: "Leaves",
    subject: "Posts",
    glyph: ["leaf", 115],
    measured: (n) => count(n, "post"),
  },
  {
    field: "totalComments",
    thing: "Blossom",
    subject: "Comments",
    glyph: ["blossom", 335],
    measured: (n) => count(n, "comment"),
  },
  {
    field: "totalPages",
    thing: "Ivy on the trunk",
    subject: "Pages",
    glyph: ["ivy", 155],
    measured: (n) => count(n, "page"),
  },
  {
    field: "totalCategories",
    thing: "Wildflowers",
    subject: "Categories",
    glyph: ["flower", 5],
    measured: (n) => count(n, "category", "categories"),
  },
  {
    field: "totalTags",
    thing: "Butterflies, by day",
    subject: "Tags",
    glyph: ["butterfly", 265],
    measured: (n) => count(n, "tag"),
  },
  {
    field: "traffic",
    thing: "Wind",
    subject: "Visits",
    glyph: ["wind", 205],
    measured: (n) => `${count(n, "view")} in 14 days`,
    estimated: () => "Estimated from recent activity",
  },
  {
    field: "activeUsers",
    thing: "Fireflies, at night",
    subject: "People online",
    glyph: ["firefly", 45],
    measured: (n) => `${count(n, "person", "people")} online`,
    estimated: () => "Estimated from new comments",
  },
  {
    field: "seoHealth",
    thing: "Leaf colour",
    subject: "Search health",
    glyph: ["colour", 85],
    measured: (share) => `Search health ${percent(share)}`,
  },
  {
    field: "performance",
    thing: "Fullness of the crown",
    subject: "Performance",
    glyph: ["vigour", 175],
    measured: (share) => `Performance ${percent(share)}`,
  },
];

/** @type {Partial<Record<Season, Partial<Record<Entry["field"], string>>>>} */
const IN_SEASON = {
  spring: { totalCategories: "Daffodils and bluebells" },
  autumn: { totalCategories: "Asters and heather", totalTags: "Late butterflies, by day" },
  winter: {
    totalCategories: "Hellebores and berries",
    totalTags: "Small birds, by day",
    activeUsers: "Glints of lantern light, at night",
  },
};

/**
 * @param {[name: string, hue: number]} glyph
 * @param {HTMLElement} heading
 * @param {string} detail
 */
function row([name, hue], heading, detail) {
  const item = make("li", {}, icon(name), make("span", {}, heading, make("small", {}, detail)));
  item.style.setProperty("--hue", String(hue));
  return item;
}

const rows = ENTRIES.map((entry) => {
  const figure = make("strong");
  return { entry, figure, item: row(entry.glyph, figure, entry.thing) };
});

const haveNotesChanged = changeDetector();

/** @param {Overview} overview */
export function showLegend(overview) {
  const {
    preferences,
    shown: { site, snapshot, sources, plugins },
  } = overview;
  const notes = preferences.scene === "tree" ? null : notesOn(preferences.scene, overview);
  if (haveNotesChanged(notes)) {
    const items = notes?.map(([name, hue, thing, meaning]) =>
      row([name, hue], make("strong", {}, thing), meaning),
    );
    find("#legend ul").replaceChildren(...(items ?? rows.map(({ item }) => item)));
  }
  setText(find("#figure-notes"), site?.notes.join(" ") ?? "");
  for (const { entry, figure, item } of rows) {
    setText(find("small", HTMLElement, item), IN_SEASON[overview.season]?.[entry.field] ?? entry.thing);
    const origin = site ? (sources[entry.field] ?? "default") : "measured";
    const describe = (origin === "estimated" && entry.estimated) || entry.measured;
    const value = snapshot[entry.field];
    const other = entry.field === "totalPosts" && site?.contentName;
    const source = plugins[entry.field] ? `, from ${plugins[entry.field]}` : "";
    const words = other ? `${other}: ${value.toLocaleString()}` : describe(value) + source;
    const isRough = origin === "estimated" && !entry.estimated;
    setText(
      figure,
      origin === "default" ? `${entry.subject}: not measured` : isRough ? `${words} (estimate)` : words,
    );
    figure.classList.toggle("unmeasured", origin === "default");
  }
}
