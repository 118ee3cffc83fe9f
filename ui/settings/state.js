// The latest overview. Rust holds the state: each part of the window draws this and sends actions.

import * as backend from "./backend.js";
import { coalesced, sleep } from "./pacing.js";

/** @import { Overview } from "../types/generated.js" */

const MIN_REST_MS = 60;
/** With a long list, changes come all the time. Following them gets about a fifth of the window's. */
const REST_PER_WORK = 4;

/** @type {Overview} */
export let latest;

/** @type {((overview: Overview) => void)[]} */
let parts = [];

/** Draws again, as after a change that only the window knows of. */
export function redraw() {
  for (const show of parts) show(latest);
}

export const refresh = coalesced(async () => {
  latest = await backend.overview();
  redraw();
});

const follow = coalesced(async () => {
  const start = performance.now();
  await refresh();
  await sleep(Math.max(MIN_REST_MS, REST_PER_WORK * (performance.now() - start)));
});

/** @param {typeof parts} shows Each draws one part of the window, in this order. */
export async function keepDrawn(shows) {
  parts = shows;
  await backend.onChange(follow);
  await refresh();
}
