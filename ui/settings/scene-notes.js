// The legends of all scenes but the tree.

import { count } from "./words.js";

/** @import { Overview, Preferences, SceneKind } from "../types/generated.js" */

/** @typedef {[glyph: string, hue: number, thing: string, meaning: string]} Note */

/** @type {Record<Preferences["forest"]["distribution"], Note>} */
const DISTRIBUTIONS = {
  mothers: ["flower", 115, "Clumps of young trees", "Heavy seeds fall near their mother"],
  room: ["flower", 115, "Even spacing", "Each tree claims room, and the older wins"],
  chance: ["flower", 115, "Clumps and gaps", "Trees stand anywhere, by chance"],
  plantation: ["flower", 115, "Rows", "Each stand was planted in one year"],
};

/**
 * @param {Exclude<SceneKind, "tree">} scene
 * @param {Overview} overview
 * @returns {Note[]}
 */
export function notesOn(scene, { preferences: { cover, forest, undergrowth }, meal: series }) {
  switch (scene) {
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
        [
          "wind",
          205,
          "The forest itself",
          forest.seed === null ? "Grown from the site’s seed" : `Seed ${forest.seed}`,
        ],
      ];
  }
}
