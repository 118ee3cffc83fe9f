// The kind of tree, its land and the season, each chosen from pictures of the shown site's own tree.

import { sample } from "./backend.js";
import { find, findAll, paintPng } from "./dom.js";
import { attempt } from "./feedback.js";
import { coalesced } from "./pacing.js";

/** @import { Choice, Form, Land, Overview } from "../types/generated.js" */

const choices = find("#choices");
const radios = findAll("#choices input", HTMLInputElement);

/** For each radio button: what its picture should show, and what it does. */
const [wanted, painted] = [new Map(), new Map()];

/** One at a time, and only while they can be seen. */
const paintPictures = coalesced(async () => {
  for (const radio of radios) {
    if (!radio.offsetParent || painted.get(radio) === wanted.get(radio)) continue;
    painted.set(radio, wanted.get(radio));
    const png = await sample(/** @type {Choice} */ ({ [radio.name]: radio.value }));
    await paintPng(find("canvas", HTMLCanvasElement, radio.parentElement ?? choices), png);
  }
});

/** @param {Overview} overview */
export function showChoices({ shown: { kind, site, snapshot }, season }) {
  find("#site-choices").hidden = kind !== "site";
  const tree = [snapshot.siteUrl, snapshot.siteName, snapshot.installEpoch];
  const own = { form: site?.form, land: site?.land };
  for (const radio of radios) {
    const { name, value } = radio;
    wanted.set(radio, JSON.stringify([tree, { ...own, [name]: value }, value === "auto" && season]));
    // The season is a preference, and is set as the others are.
    if (!site || name === "season") continue;
    radio.checked = value === (name === "form" ? own.form : own.land);
    radio.onchange = () =>
      attempt(
        name === "form"
          ? { kind: "setForm", site: site.id, form: /** @type {Form} */ (value) }
          : { kind: "setLand", site: site.id, land: /** @type {Land} */ (value) },
      );
  }
  paintPictures();
}

new ResizeObserver(() => paintPictures()).observe(choices);
