// What each scene shows, in a few lines under its preview.

import { find, make } from "./dom.js";
import { legendRow } from "./legend-row.js";
import { changeDetector } from "./pacing.js";
import { count } from "./words.js";

/** @import { Overview, Preferences } from "../types/generated.js" */

/** @typedef {[glyph: string, hue: number, thing: string, meaning: string]} Note */

/** @type {Record<Preferences["forest"]["distribution"], Note>} */
const DISTRIBUTIONS = {
  mothers: ["flower", 115, "Clumps of young trees", "Heavy seeds fall near their mother"],
  room: ["flower", 115, "Even spacing", "Each tree claims room, and the older wins"],
  chance: ["flower", 115, "Clumps and gaps", "Trees stand anywhere, by chance"],
  plantation: ["flower", 115, "Rows", "Each stand was planted in one year"],
};

/**
 * @param {Overview} overview
 * @returns {Note[]}
 */
function notesOn({ preferences: { scene, cover, forest, undergrowth }, meal: series }) {
  switch (scene) {
    case "tree":
      return [
        ["tree", 28, "The tree", "Grows with the site’s age"],
        ["leaf", 115, "Leaves and blossom", "Its posts and comments"],
        ["rain", 205, "Rain or fog", "The site is down"],
        ["firefly", 45, "A golden or pink spray", "A post or comment from the last day"],
      ];
    case "grove":
      return [
        ["tree", 28, "Each tree", "One of your sites"],
        ["ivy", 155, "Trees that stand together", "Sites of one group"],
        ["rain", 205, "A small storm", "That site is down"],
        ["cloud", 35, "A small grey cloud", "That site needs attention"],
        ["firefly", 45, "A glint", "A new post or comment"],
      ];
    case "creature": {
      /** @param {string | null | undefined} column */
      const named = (column) => (column ? `Follows ${column}` : "Waiting for data");
      const { energy, direction, mass, colour } = series?.columns ?? {};
      return [
        [
          "tree",
          28,
          "The whole body",
          series?.rows
            ? `${count(series.rows, "row")}${series.isSample ? " of a sample" : ""}, oldest at the heart`
            : "Waiting for data",
        ],
        ["vigour", 175, "Length of each step", named(energy)],
        ["wind", 205, "Turns", named(direction ?? (energy && `changes in ${energy}`))],
        ["ivy", 155, "Thickness", named(mass)],
        ["colour", 265, "Hue, from blue to red", named(colour)],
        ["firefly", 45, "Glows and new arms", "The highest 5% of steps"],
        ["leaf", 28, "Withered tips", "Its data has ended, or fallen silent"],
      ];
    }
    case "undergrowth":
      return [
        ["leaf", 115, "Stems", "Wander, fork and are never erased"],
        ["blossom", 335, "Flowers", "Open where a stem dies"],
        ["colour", 45, "Four layers of colour", `A year takes ${Math.round(15 / undergrowth.pace) / 10} min`],
        ["firefly", 205, "Your pointer", "Stems near it lean its way"],
      ];
    case "cover":
      return [
        [
          "tree",
          28,
          "The tree’s shape",
          cover.title === null ? "Each of the latest titles, in turn" : "Your title",
        ],
        ["leaf", 115, "Fuller or barer", "The post’s words"],
        ["ivy", 155, "Two to four limbs", "Its sections"],
        ["blossom", 335, "Blossom", "Its tags"],
      ];
    case "forest":
      return [
        ["ivy", 155, "Cones to the ground", "Young araucarias"],
        ["tree", 28, "Umbrellas on columns", "Old ones"],
        DISTRIBUTIONS[forest.distribution],
        ["vigour", 5, "Ash, dead poles, red flowers", "A fire spared only the big trees"],
        ["wind", 205, "The forest itself", forest.seed === null ? "The site’s own" : `Number ${forest.seed}`],
      ];
  }
}

const hasChanged = changeDetector();

/** @param {Overview} overview */
export function showSceneLegend(overview) {
  const notes = notesOn(overview);
  if (!hasChanged(notes)) return;
  const rows = notes.map(([name, hue, thing, meaning]) =>
    legendRow([name, hue], make("strong", {}, thing), meaning),
  );
  find("#scene-legend").replaceChildren(...rows);
}
