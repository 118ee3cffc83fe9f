// A site's life story: a slider that the preview follows, a year ago beside today, and the clip.

import * as backend from "./backend.js";
import { find, findAll, make, setBanner, setIcon, setText } from "./dom.js";
import { attempt, toastError, toastSaved, whileBusy } from "./feedback.js";
import { look, place } from "./navigation.js";
import { sleep } from "./pacing.js";
import { showPicture } from "./pictures.js";
import { redraw } from "./state.js";
import { date, duration } from "./words.js";

/** @import { Lifetime, Overview, SiteId, SiteSummary } from "../types/generated.js" */

const DAY_MS = 86_400_000;
const PLAY_MS = 20_000;
const STEP_MS = 50;
/** A tree changes most while it is young, so playing lingers there. */
const EARLY_BIAS = 1.6;

const slider = find("#life-slider", HTMLInputElement);
const [wait, play, saveClip] = [find("#life-wait"), find("#life-play"), find("#save-clip")];
const pictures = findAll("#then-and-now canvas", HTMLCanvasElement);

/** @type {{ site: SiteId, life?: Lifetime, problem?: string } | null} */
let story = null;
/** @type {object | null} Stands for the playing that is under way. */
let playing = null;

/**
 * @param {string} from
 * @param {string} to
 */
const daysBetween = (from, to) => Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);

/**
 * @param {string} day
 * @param {number} days
 */
const dayAfter = (day, days) => new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

export function leaveLife() {
  story = playing = place.day = null;
  look();
}

/** @param {SiteId} site */
async function read(site) {
  /** @type {typeof story} */
  const reading = (story = { site });
  try {
    reading.life = await backend.life(site);
    if (story === reading) begin(reading.life);
  } catch (error) {
    reading.problem = backend.asProblem(error).message;
  }
  redraw();
}

/** @param {Lifetime} life */
function begin({ began, today, milestones, isEstimated }) {
  slider.max = String(daysBetween(began, today));
  slider.value = slider.max;
  showDay();
  const counts = isEstimated
    ? "Past counts are estimates."
    : "Posts and comments are counted by their dates.";
  setText(find("#life-note"), `${counts} Past visits, health and deleted posts cannot be known.`);
  setText(find("#clip-error"), "");
  const rows = milestones.map(({ day, words }) => {
    const onclick = () => seek(daysBetween(began, day));
    const button = make(
      "button",
      { className: "row", onclick },
      make("span", {}, words),
      make("small", {}, date(day)),
    );
    return make("li", {}, button);
  });
  find("#milestones").hidden = rows.length === 0;
  find("#milestones ul").replaceChildren(...rows);
}

/**
 * @param {SiteSummary} site
 * @param {Overview} overview
 */
export function showLife({ id, pictureKey }, { saving }) {
  if (story?.site !== id) read(id);
  const { life, problem } = story ?? {};
  setBanner(
    wait,
    life ? null : (problem ?? "Reading this site’s past. The first time, that can take a minute or two."),
  );
  find("button", HTMLElement, wait).hidden = !problem;
  find("#life-story").hidden = !life;
  if (!life) return;

  const isYoung = daysBetween(life.began, life.today) < 365;
  setText(find("#then"), isYoung ? "Its first day" : "A year ago");
  pictures.forEach((canvas, index) => {
    const day = index > 0 ? life.today : isYoung ? life.began : dayAfter(life.today, -365);
    showPicture(canvas, [id, day, pictureKey], () => backend.pictureOn(id, day));
  });

  find("#clip-options").hidden = saving !== null;
  find("#clip-progress").hidden = saving === null;
  find("#clip-progress progress", HTMLProgressElement).value = saving?.share ?? 0;
  setText(find("#clip-progress small"), saving?.secondsLeft ? `${duration(saving.secondsLeft)} left` : "");
}

/** Takes the preview to the slider's day. */
function showDay() {
  if (!story?.life) return;
  const isToday = slider.value === slider.max;
  place.day = isToday ? null : dayAfter(story.life.began, slider.valueAsNumber);
  slider.ariaValueText = date(place.day ?? story.life.today);
  setText(find("#life-day"), slider.ariaValueText);
  find("#life-today").hidden = isToday;
  if (playing) setIcon(play, "pause", "Pause its life");
  else setIcon(play, "play", "Play its life");
  return look();
}

/** @param {number} days Since the site began. */
function seek(days) {
  playing = null;
  slider.valueAsNumber = days;
  showDay();
}

/** It follows the clock, so a slow computer shows fewer days and takes no longer. */
async function playOn() {
  const own = (playing = {});
  const days = Number(slider.max);
  const from = slider.valueAsNumber < days ? (slider.valueAsNumber / days) ** (1 / EARLY_BIAS) : 0;
  const start = performance.now() - from * PLAY_MS;
  while (playing === own) {
    const share = (performance.now() - start) / PLAY_MS;
    if (share >= 1) return seek(days);
    slider.valueAsNumber = Math.floor(days * share ** EARLY_BIAS);
    await Promise.all([showDay(), sleep(STEP_MS)]);
  }
}

slider.oninput = () => seek(slider.valueAsNumber);
play.onclick = () => (playing ? seek(slider.valueAsNumber) : playOn());
find("#life-today").onclick = () => {
  seek(Number(slider.max));
  slider.focus();
};
find("button", HTMLElement, wait).onclick = () => {
  story = null;
  redraw();
};
find("#stop-saving").onclick = () => attempt({ kind: "stopSaving" });
saveClip.onclick = () => {
  if (!story) return;
  const { site } = story;
  const [format, seconds] = [
    find("#clip-format", HTMLSelectElement),
    find("#clip-seconds", HTMLSelectElement),
  ];
  setText(find("#clip-error"), "");
  whileBusy(
    saveClip,
    () => backend.saveClip(site, format.value, Number(seconds.value)).then(toastSaved),
    // By now the user may be on another page.
    (error) =>
      story?.site === site
        ? setText(find("#clip-error"), backend.asProblem(error).message)
        : toastError(error),
  );
};
