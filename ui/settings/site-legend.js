// What each thing in the tree means, with its real number. Pointing at a row lights that thing.

import { act } from "./backend.js";
import { find, itemForKey, make, setText } from "./dom.js";
import { legendRow } from "./legend-row.js";
import { place } from "./navigation.js";
import { coalesced } from "./pacing.js";
import { age, count, percent } from "./words.js";

/** @import { Feature, Origin, Overview, Season, Shown } from "../types/generated.js" */

/**
 * @typedef {object} Entry
 * @property {"siteAgeDays" | "totalPosts" | "totalPages" | "totalCategories" | "totalTags" | "totalComments" | "traffic" | "activeUsers" | "seoHealth" | "performance"} field
 * @property {string} thing In the scene.
 * @property {string} subject On the site.
 * @property {(value: number) => string} measured
 * @property {(value: number) => string} [estimated]
 * @property {Feature} feature
 * @property {string} meaning
 * @property {string} [wayForward] To a real figure, where there is none.
 * @property {[name: string, hue: number]} glyph
 */

/** @type {Entry[]} */
const ENTRIES = [
  {
    field: "siteAgeDays",
    thing: "Trunk and branches",
    subject: "Age",
    feature: "trunk",
    meaning: "The tree grows taller as the site grows older.",
    glyph: ["tree", 28],
    measured: (days) => `${age(days)} old`,
    estimated: (days) => `About ${age(days)} old`,
  },
  {
    field: "totalPosts",
    thing: "Leaves",
    subject: "Posts",
    feature: "leaves",
    meaning: "More posts, more leaves.",
    glyph: ["leaf", 115],
    measured: (n) => count(n, "post"),
  },
  {
    field: "totalComments",
    thing: "Blossom",
    subject: "Comments",
    feature: "blossom",
    meaning: "More comments, more blossom.",
    glyph: ["blossom", 335],
    measured: (n) => count(n, "comment"),
  },
  {
    field: "totalPages",
    thing: "Ivy on the trunk",
    subject: "Pages",
    feature: "ivy",
    meaning: "Ivy climbs higher with more pages.",
    glyph: ["ivy", 155],
    measured: (n) => count(n, "page"),
  },
  {
    field: "totalCategories",
    thing: "Wildflowers",
    subject: "Categories",
    feature: "flowers",
    meaning: "More categories, more flowers in the grass.",
    glyph: ["flower", 5],
    measured: (n) => count(n, "category", "categories"),
  },
  {
    field: "totalTags",
    thing: "Butterflies, by day",
    subject: "Tags",
    feature: "butterflies",
    meaning: "More tags, more wings around the tree by day.",
    glyph: ["butterfly", 265],
    measured: (n) => count(n, "tag"),
  },
  {
    field: "traffic",
    thing: "Wind",
    subject: "Visits",
    feature: "wind",
    meaning: "More visits, more wind.",
    wayForward:
      "For real figures the site needs a statistics plugin, and you may need to sign in under Details.",
    glyph: ["wind", 205],
    measured: (n) => `${count(n, "view")} in 14 days`,
    estimated: () => "Visits (a guess)",
  },
  {
    field: "activeUsers",
    thing: "Fireflies, at night",
    subject: "People online",
    feature: "fireflies",
    meaning: "More people on the site, more lights at night.",
    wayForward: "WordPress does not count them; the OpenStation plugin does.",
    glyph: ["firefly", 45],
    measured: (n) => `${count(n, "person", "people")} online`,
    estimated: () => "People online (a guess)",
  },
  {
    field: "seoHealth",
    thing: "Leaf colour",
    subject: "Search health",
    feature: "leaves",
    meaning: "Leaves turn yellow when search engines are kept away.",
    wayForward: "It is measured once the home page has been checked.",
    glyph: ["colour", 85],
    measured: (share) => `Search health ${percent(share)}`,
  },
  {
    field: "performance",
    thing: "Fullness of the crown",
    subject: "Performance",
    feature: "leaves",
    meaning: "The crown thins when the site is slow.",
    wayForward: "It is measured once the home page has been checked.",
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

const list = find("#legend ul");
const note = find("#picture-note");

/** @type {Feature | null} */
let lit = null;
const sendSpotlight = coalesced(() => act({ kind: "spotlight", feature: lit }).catch(console.warn));

/**
 * @param {Feature | null} feature
 * @param {string} words
 */
function light(feature, words) {
  setText(note, words);
  if (feature === lit) return;
  lit = feature;
  sendSpotlight();
}

const rows = ENTRIES.map((entry, index) => {
  const figure = make("strong");
  const meaning = make("span", { className: "spoken" });
  const item = legendRow(entry.glyph, figure, entry.thing);
  item.append(meaning);
  // The legend is one stop for the Tab key; the arrow keys move within it.
  item.tabIndex = index === 0 ? 0 : -1;
  item.onpointerenter = item.onfocus = () => light(entry.feature, meaning.textContent ?? "");
  return { entry, figure, meaning, item };
});
const items = rows.map(({ item }) => item);
list.append(...items);
list.addEventListener("keydown", (event) => itemForKey(event, items)?.focus());
list.onpointerleave = () => light(null, "");
list.addEventListener("focusout", () => light(null, ""));

/**
 * @param {Entry} entry
 * @param {Origin} origin
 * @param {Shown} looked
 */
function figureOf({ field, subject, measured, estimated }, origin, { site, snapshot, plugins }) {
  if (origin === "default") return `${subject}: not ${place.day ? "known then" : "measured"}`;
  const value = snapshot[field];
  if (origin === "estimated" && estimated) return estimated(value);
  const isOtherContent = field === "totalPosts" && site?.contentName;
  const words = isOtherContent ? `${site.contentName}: ${value.toLocaleString("en")}` : measured(value);
  return (
    words + (plugins[field] ? `, from ${plugins[field]}` : "") + (origin === "estimated" ? " (estimate)" : "")
  );
}

/** @param {Overview} overview */
export function showLegend({ looked, season }) {
  if (place.page !== "site") return light(null, "");
  // The figures of the site that was looked at before must not pass for this one's.
  const isStale = place.site !== null && looked.site?.id !== place.site;
  find("#legend").classList.toggle("stale", isStale);
  setText(find("#figure-notes"), looked.site?.notes.join(" ") ?? "");
  for (const { entry, figure, meaning, item } of rows) {
    const origin = looked.site ? (looked.sources[entry.field] ?? "default") : "measured";
    const wayForward = origin !== "measured" && !place.day && entry.wayForward;
    setText(figure, figureOf(entry, origin, looked));
    figure.classList.toggle("unmeasured", origin === "default");
    setText(find("small", HTMLElement, item), IN_SEASON[season]?.[entry.field] ?? entry.thing);
    setText(meaning, wayForward ? `${entry.meaning} ${wayForward}` : entry.meaning);
  }
}
