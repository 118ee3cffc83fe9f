// The DNA tuner: a slider for every figure and for the time of day. It changes only the preview.

import { isOnTrunk } from "./backend.js";
import { find, findAll, make } from "./dom.js";
import { attempt } from "./feedback.js";
import { go, place } from "./navigation.js";
import { changeDetector, coalesced } from "./pacing.js";
import { latest } from "./state.js";
import { clock, count, percent } from "./words.js";

/** @import { Form, Overview, Snapshot, Tuning } from "../types/generated.js" */

const TRUNK_CLICKS = 20;
const MAX_CLICK_GAP_MS = 2500;
const STEPS = 500;

/** @typedef {{ [Key in keyof Snapshot]: Snapshot[Key] extends number ? Key : never }[Exclude<keyof Snapshot, "installEpoch">]} Metric */

/** @type {[field: Metric, label: string, most: number][]} */
const METRICS = [
  ["siteAgeDays", "Age", 7300],
  ["totalPosts", "Posts", 10_000],
  ["totalComments", "Comments", 50_000],
  ["totalPages", "Pages", 500],
  ["totalCategories", "Categories", 500],
  ["totalTags", "Tags", 2000],
  ["traffic", "Views in 14 days", 100_000],
  ["activeUsers", "People online", 100],
  ["seoHealth", "Search health", 1],
  ["performance", "Performance", 1],
];

const forms = findAll("[name=tuned-form]", HTMLInputElement);

const hasMoved = changeDetector();
/** @type {Tuning | null} */
let tuning = null;

const send = coalesced(() => attempt({ kind: "tune", tuning }));

/**
 * @param {string} label
 * @param {(tuning: Tuning, position: number) => void} set Positions run from 0 to 1.
 * @param {(tuning: Tuning) => [position: number, text: string]} get
 */
function slider(label, set, get) {
  const input = make("input", { type: "range", min: "0", max: String(STEPS), ariaLabel: label });
  const output = make("output", { ariaHidden: "true" });
  input.oninput = () => change((tuning) => set(tuning, input.valueAsNumber / STEPS));
  find("#sliders").append(make("label", { className: "slider" }, label, output, input));
  return (/** @type {Tuning} */ tuning) => {
    const [position, text] = get(tuning);
    // Rounding would pull the knob back from under the pointer.
    if (document.activeElement !== input) input.valueAsNumber = position * STEPS;
    output.textContent = input.ariaValueText = text;
  };
}

const sliders = METRICS.map(([field, label, most]) => {
  const isShare = most === 1;
  // The first few posts or days change a tree the most, so they get most of the track.
  const power = isShare ? 1 : 3;
  return slider(
    label,
    ({ snapshot }, position) => (snapshot[field] = isShare ? position : Math.round(most * position ** power)),
    ({ snapshot: { [field]: value } }) => [
      (value / most) ** (1 / power),
      isShare ? percent(value) : field === "siteAgeDays" ? count(value, "day") : value.toLocaleString("en"),
    ],
  );
});
sliders.push(
  slider(
    "Time of day",
    (tuning, position) => (tuning.hour = position * 24),
    ({ hour }) => (hour === null ? [new Date().getHours() / 24, "Live"] : [hour / 24, clock(hour)]),
  ),
);

/** @param {(tuning: Tuning) => void} [edit] */
function change(edit) {
  find("#tuner").hidden = find("#tuner-badge").hidden = !tuning;
  if (tuning) {
    edit?.(tuning);
    for (const show of sliders) show(tuning);
    for (const radio of forms) radio.checked = radio.value === tuning.form;
  }
  send();
}

function open() {
  if (!latest.preferences.developerMode || tuning) return;
  const { snapshot, site } = latest.looked;
  tuning = { snapshot: { ...snapshot }, form: site?.form ?? "oak", hour: null };
  change();
  find("#sliders input").focus();
}

function close() {
  tuning = null;
  change();
  find("nav [aria-current=page]").focus();
}

/** @param {Overview} overview */
export function showTuner({ preferences }) {
  if ((hasMoved([place.page, place.site]) || !preferences.developerMode) && tuning) close();
}

find("#open-tuner").onclick = () => go("site").then(open);
find("#close-tuner").onclick = close;
find("#tuner").onkeydown = (event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  close();
};
find("#live-time").onclick = () => change((tuning) => (tuning.hour = null));
find("#reseed").onclick = () => change(({ snapshot }) => (snapshot.installEpoch += 1));
for (const radio of forms) {
  radio.onchange = () => change((tuning) => (tuning.form = /** @type {Form} */ (radio.value)));
}

const preview = find("#preview");
let streak = { clicks: 0, at: 0 };
preview.addEventListener("click", async ({ offsetX, offsetY, timeStamp }) => {
  const hits = await isOnTrunk(offsetX / preview.clientWidth, offsetY / preview.clientHeight);
  const earlier = timeStamp - streak.at < MAX_CLICK_GAP_MS ? streak.clicks : 0;
  streak = { clicks: hits ? earlier + 1 : 0, at: timeStamp };
  if (streak.clicks >= TRUNK_CLICKS) open();
});
