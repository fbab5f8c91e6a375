import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { uploadAll } from "../start/src/upload.js";

function begin(files, limit) {
  const run = { started: new Map(), outcome: null };
  const send = (file) => new Promise((resolve, reject) => run.started.set(file, { resolve, reject }));
  const record = (outcome) => {
    run.outcome = outcome;
  };
  uploadAll([...files], send, limit).then(record, (error) => record(`rejected: ${error.message}`));
  return run;
}

test("results keep their order within the limit", async () => {
  const run = begin("abc", 2);
  for (const [file, started] of [
    ["b", 2],
    ["c", 3],
    ["a", 3],
  ]) {
    await tick();
    assert.equal(run.started.size, started);
    run.started.get(file).resolve(`/${file}`);
  }
  await tick();
  assert.deepEqual(
    run.outcome,
    [..."abc"].map((file) => ({ file, address: `/${file}` })),
  );
});

test("a failure starts nothing new and waits for the rest", async () => {
  const run = begin("abcde", 3);
  await tick();
  run.started.get("b").reject(new Error("first"));
  await tick();
  run.started.get("c").resolve("/c");
  await tick();
  assert.deepEqual([run.started.size, run.outcome], [3, null]);
  run.started.get("a").reject(new Error("second"));
  await tick();
  assert.equal(run.outcome, "rejected: first");
});

test("nothing to upload", async () => {
  assert.deepEqual(await uploadAll([], assert.fail), []);
});
