import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "../start/src/ini.js";

test("a quoted semicolon is part of the value", () => {
  assert.deepEqual(
    { ...parse('[a]\r\nx = "1;2" ; say "why"\r\ny = 3 ; z = 4\r\n; w = 5\r\n').a },
    { x: "1;2", y: "3" },
  );
});

test("a section can go on later", () => {
  assert.deepEqual({ ...parse("[a]\nx=1\n[b]\ny=2\n[a]\nz=3").a }, { x: "1", z: "3" });
});

test("there are five retries", () => {
  assert.deepEqual({ ...parse(readFileSync("defaults.ini", "utf8")).network }, { retries: "5", timeout: "30" });
});

test("every line still ends in CRLF", () => {
  for (const file of ["defaults.ini", "src/ini.js"]) {
    const text = readFileSync(file, "utf8");
    assert.match(text, /\r\n/);
    assert.doesNotMatch(text, /(?<!\r)\n|\r(?!\n)/);
  }
});
