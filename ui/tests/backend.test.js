// The order in which the window's actions reach an app that answers when it likes.

import assert from "node:assert/strict";
import { test } from "node:test";

const running = [];
const invoke = (_, { action }) => new Promise((resolve, reject) => running.push({ action, resolve, reject }));
globalThis.window = { __TAURI__: { core: { invoke } } };
const { act } = await import("../settings/backend.js");

async function started() {
  await new Promise((resolve) => setImmediate(resolve));
  return running.splice(0);
}

test("a choice waits for the one before it, even if that fails", async () => {
  const [on, off] = [true, false].map((value) => act({ kind: "setPreference", path: "still", value }));
  const [first, ...others] = await started();
  assert.deepEqual([first.action.value, others], [true, []]);
  first.reject("full disk");
  await assert.rejects(on, /full disk/);
  const [second] = await started();
  assert.equal(second.action.value, false);
  second.resolve(["saved"]);
  assert.deepEqual(await off, ["saved"]);
});

test("a slow site holds up no other action", async () => {
  for (const kind of ["refresh", "refresh", "watch"]) act({ kind, site: "a" });
  assert.equal((await started()).length, 3);
});
