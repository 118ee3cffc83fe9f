// The real player against a simulated display. Only its painter and its decoder are stand-ins.

import assert from "node:assert/strict";
import { register } from "node:module";
import { test } from "node:test";

const standIns = {
  "./painter.js": `export class Painter {
    apply() {} warmUp() {} finish() {} paint(batch, frame) { globalThis.onPaint(frame); } }`,
  "./wire.js": "export const ABSENT = -1, decode = (bytes) => bytes.batch;",
};
const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const urls = Object.fromEntries(Object.entries(standIns).map(([name, source]) => [name, asModule(source)]));
register(
  asModule(`export const resolve = (name, context, next) =>
    next(${JSON.stringify(urls)}[name] ?? name, context);`),
);
const { Player } = await import("../wallpaper/player.js");

const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Gives the refresh at which each frame was painted. Timestamps are rounded down to `grain` ms. */
async function play({
  hertz,
  rate,
  batchMs = 200,
  grain = 0.1,
  seed = 1,
  seconds = 20,
  mangle = (bytes) => bytes,
}) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const offset = 1000 + 1000 * random();
  const world = { painted: new Map(), ticks: 0, reloads: 0, pulls: 0 };
  let [now, refresh, sent, timers] = [offset, 0, 0, []];
  const callbacks = [];
  const later = (run, ms) => timers[timers.push({ run, at: now + ms + 8 * random() }) - 1];
  const pull = (resolve) => {
    const frames = Array.from({ length: (rate * batchMs) / 1000 }, () => ({ number: sent++ }));
    const batch = { frames, intervalMs: Math.fround(1000 / rate), restMs: 0, release() {} };
    world.pulls += 1;
    later(() => resolve(mangle(Object.assign(new ArrayBuffer(0), { batch }))), 30 * random());
  };
  class Context {
    getExtension() {}
    isContextLost() {}
  }
  const webviewWindow = { getCurrentWebviewWindow: () => ({ listen: async () => {} }) };
  const real = { setTimeout, clearTimeout, performance };
  Object.assign(globalThis, {
    window: { __TAURI__: { core: { invoke: () => new Promise(pull) }, webviewWindow } },
    WebGL2RenderingContext: Context,
    ResizeObserver: class {
      observe() {}
    },
    matchMedia: () => new EventTarget(),
    addEventListener() {},
    devicePixelRatio: 1,
    location: { reload: () => (world.reloads += 1) },
    performance: { now: () => now },
    requestAnimationFrame: (callback) => callbacks.push(callback),
    setTimeout: later,
    clearTimeout: (timer) => (timers = timers.filter((other) => other !== timer)),
    onPaint: ({ number }) => world.painted.set(number, refresh),
  });
  const player = new Player({
    getContext: () => new Context(),
    addEventListener() {},
    getBoundingClientRect: () => ({ width: 16, height: 9 }),
  });
  world.states = [player.state];
  await settle();
  for (; refresh < seconds * hertz; refresh += 1) {
    const due = offset + (refresh * 1000) / hertz;
    for (const timer of timers.filter(({ at }) => at < due)) {
      clearTimeout(timer);
      now = timer.at;
      timer.run();
      await settle();
    }
    now = due;
    world.ticks += callbacks.length;
    for (const callback of callbacks.splice(0)) callback(Math.floor(now / grain) * grain);
  }
  world.states.push(player.state);
  now += 5000;
  world.states.push(player.state);
  Object.assign(globalThis, real);
  return world;
}

for (const [hertz, rate] of [
  [60, 30],
  [120, 30],
  [60, 20],
  [60, 60],
  [30, 30],
  [59.997, 30],
])
  test(`${rate} frames a second are all shown, evenly, at ${hertz} Hz`, async () => {
    for (const [seed, grain] of [1, 0.1, 1, 0.1, 1, 0.1].entries()) {
      const { painted } = await play({
        hertz,
        rate,
        grain,
        batchMs: seed < 3 ? 200 : 600,
        seed: 7919 * (seed + 1),
      });
      const refreshes = [...painted.values()];
      const steps = new Set(refreshes.slice(1).map((refresh, index) => refresh - refreshes[index]));
      assert.ok(painted.size > 19 * rate, `${painted.size} frames`);
      assert.deepEqual([...steps], [Math.round(hertz / rate)]);
    }
  });

test("a long batch's successor is asked for only near its end", async () => {
  const pulls = async (seconds) => (await play({ hertz: 60, rate: 30, batchMs: 600, seconds })).pulls;
  assert.deepEqual([await pulls(0.3), await pulls(0.55)], [1, 2]);
});

test("a fast display does not wake the page at every refresh", async () => {
  const { painted, ticks } = await play({ hertz: 144, rate: 20 });
  assert.ok(painted.size > 19 * 20 && ticks < 2.5 * painted.size, `${ticks} for ${painted.size} frames`);
});

test("bytes that come as a list of numbers have the page loaded anew, and are not asked for again", async () => {
  const { reloads, pulls } = await play({ hertz: 60, rate: 30, seconds: 5, mangle: () => [1, 2, 3] });
  assert.deepEqual([reloads, pulls], [1, 1]);
});

test("it tells when it has no picture yet, and when its refreshes are withheld", async () => {
  assert.deepEqual((await play({ hertz: 60, rate: 30, seconds: 1 })).states, [0, 1, 2]);
});
