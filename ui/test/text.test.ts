import { describe, expect, test } from "vitest";
import { changedWords } from "../src/components/code/changedWords";
import { layOut } from "../src/components/code/hunkLines";
import { SPANS } from "../src/generated/api";
import { tokensFor } from "../src/highlight/useTokens";
import { createSplitter, splitBlocks } from "../src/text/markdownBlocks";
import { parseFilePlace } from "../src/text/paths";
import { byteSize, duration } from "../src/text/quantities";
import { parseSgr } from "../src/text/sgr";
import { diff } from "./support/views";

describe("Markdown blocks", () => {
  const blocks = (text: string) => splitBlocks(text).map(({ source }) => source.trimEnd());

  test("a blank line ends a block", () => expect(blocks("# A\n\nb\nc\n\nd")).toEqual(["# A", "b\nc", "d"]));

  test.each([
    ["a fence with blank lines", "```py\na\n\nb\n```"],
    ["a fence that holds a shorter one", "````md\n```\n\nb\n```\n````"],
    ["a fence that is still open", "```\na\n\nb"],
    ["a loose list", "1. a\n\n   more\n\n2. b"],
    ["a text with link definitions", "See [a].\n\nMore.\n\n[a]: https://example.org"],
  ])("%s stays whole", (_, text) => expect(blocks(text)).toEqual([text]));

  test("a text is cut the same as it grows, and after it is replaced", () => {
    const text = "# A\n\nb\n\n1. a\n\n2. b\n\n```\nc\n\nd\n```\n\n- e\n\n-f\n\n[a]: https://example.org\n\ng";
    const split = createSplitter();
    const stages = [...text].map((_, at) => text.slice(0, at + 1));
    for (const stage of [...stages, "a\n\nb\n\nc\n\nd", "Other\n\nb\n\nc\n\nd"]) {
      expect(split(stage)).toEqual(splitBlocks(stage));
    }
  });
});

describe("file names in prose", () => {
  test.each([
    ["src/a.ts", { path: "src/a.ts" }],
    ["main.rs:12:4", { path: "main.rs", line: 12 }],
    [`${SPANS.workspace}/lib/ü.py`, { path: "lib/ü.py" }],
  ])("%s names a file", (text, place) => expect(parseFilePlace(text)).toEqual(place));

  test.each(["items.length", "/etc/a.conf", "../a.ts", "https://a.org/b.js", ".ts", "1/2.5", `${SPANS.home}/a.ts`])(
    "%s does not",
    (text) => expect(parseFilePlace(text)).toBeUndefined(),
  );
});

test("colours last until they are reset, and half a sequence is held back", () => {
  expect(parseSgr("a\x1b[1;31mb\x1b[38;2;1;2;3mc\x1b[md\x1b[3").map(({ text, pen }) => [text, pen])).toEqual([
    ["a", {}],
    ["b", { bold: true, color: "var(--ansi-1)" }],
    ["c", { bold: true, color: "rgb(1 2 3)" }],
    ["d", {}],
  ]);
});

test("a split diff pairs each removed line with its replacement and marks the words that differ", () => {
  const [hunk] = diff(" a", "-total = net - tax", "-gone", "+total = net + tax", " b", "+new").hunks;
  const pairs = hunk ? layOut(hunk).pairs : [];
  expect(pairs.map((pair) => pair.map((line) => line?.text))).toEqual([
    ["a", "a"],
    ["total = net - tax", "total = net + tax"],
    ["gone", undefined],
    ["b", "b"],
    [undefined, "new"],
  ]);
  const added = pairs[1]?.[1];
  expect(changedWords(added?.counterpart ?? "", added?.text ?? "", "added")).toEqual([[12, 13]]);
});

test("colours made for other text never change what a line says", () => {
  expect(tokensFor("rm -rf", [{ text: "ls", color: "red" }])).toEqual([{ text: "rm -rf" }]);
  expect(tokensFor("ls -l", [{ text: "ls", color: "red" }])).toEqual([{ text: "ls", color: "red" }, { text: " -l" }]);
});

test("times and sizes are short, and a size over a limit never rounds down to it", () => {
  expect([40, 1840, 75_000, 3_720_000].map(duration)).toEqual(["40 ms", "1.8 s", "1 min 15 s", "1 h 2 min"]);
  expect([1024 * 1024, 1024 * 1024 + 1].map(byteSize)).toEqual(["1 MB", "1.1 MB"]);
});
