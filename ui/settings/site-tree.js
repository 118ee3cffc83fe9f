// The kind of tree and its land, each chosen from pictures of the site's own tree.

import { find, findAll } from "./dom.js";
import { attempt, confirmed } from "./feedback.js";
import { showSample } from "./pictures.js";

/** @import { Form, Land, Overview, SiteSummary } from "../types/generated.js" */

const forms = findAll("#form input", HTMLInputElement);
const lands = findAll("#land input", HTMLInputElement);

/**
 * @param {SiteSummary} summary
 * @param {Overview} overview
 */
export function showTree({ id: site, form, land, regrowth }, { looked }) {
  const { siteUrl, siteName, installEpoch } = looked.snapshot;
  // Samples are of the site that the preview shows, which may not have followed yet.
  const seed = looked.site?.id === site && [siteUrl, siteName, installEpoch];
  for (const radio of forms) {
    radio.checked = radio.value === form;
    radio.onchange = () => attempt({ kind: "setForm", site, form: /** @type {Form} */ (radio.value) });
    if (seed) showSample(radio, "form", [seed, land]);
  }
  for (const radio of lands) {
    radio.checked = radio.value === land;
    radio.onchange = () => attempt({ kind: "setLand", site, land: /** @type {Land} */ (radio.value) });
    if (seed) showSample(radio, "land", [seed, form]);
  }

  find("#regrowth").hidden = !regrowth;
  find("#regrowth .row:has(#plugin-tree)").hidden = regrowth !== "plugin";
  /**
   * @param {Form} form
   * @param {string} question
   * @param {string} outcome
   */
  async function regrow(form, question, outcome) {
    const detail = `${outcome} The present tree cannot be brought back.`;
    if (await confirmed({ question, detail, verb: "Regrow" })) attempt({ kind: "regrow", site, form });
  }
  find("#regrow").onclick = () =>
    regrow(
      form,
      "Grow a new tree?",
      "It will take its shape from the site’s present name, address and first day.",
    );
  find("#plugin-tree").onclick = () =>
    regrow(
      "classic",
      "Grow OpenStation’s tree?",
      "You will get the tree that you know from your site’s dashboard.",
    );
}
