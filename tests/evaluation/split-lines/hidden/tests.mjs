import assert from "node:assert/strict";
import { test } from "node:test";
import { LineReader } from "../start/src/lines.js";

function read(texts, size) {
  const runs = texts.map((text) => {
    const lines = [];
    return { bytes: new TextEncoder().encode(text), lines, reader: new LineReader((line) => lines.push(line)) };
  });
  for (let at = 0; runs.some(({ bytes }) => at < bytes.length); at += size) {
    for (const { bytes, reader } of runs) reader.write(bytes.slice(at, at + size));
  }
  for (const { reader } of runs) reader.end();
  return runs.map(({ lines }) => lines);
}

test("the size of the chunks does not matter", () => {
  for (let size = 1; size < 30; size++) {
    assert.deepEqual(read(["café\r\n\n€ 5 🙂\na\rb\r\nlast\r"], size), [["café", "", "€ 5 🙂", "a\rb", "last\r"]]);
  }
});

test("a final newline adds no line", () => {
  assert.deepEqual(read(["one\n", ""], 9), [["one"], []]);
});

test("readers share nothing", () => {
  assert.deepEqual(read(["éé\n", "€€\n"], 1), [["éé"], ["€€"]]);
});
