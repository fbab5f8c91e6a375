import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { lint } from "../start/src/lint.js";

const reported = (text) => lint(text).map(({ line }) => line);

test("a jump is a warning with the next unused code", () => {
  assert.deepEqual(lint("# A\n\n### B"), [{ code: "D004", name: "heading-jump", severity: "warning", line: 3 }]);
});

test("only a step down by more than one counts", () => {
  assert.deepEqual(reported("### A\n#### B\n# C\n####tag\n####### D\n### E\n### F"), [6]);
});

test("code blocks are passed over", () => {
  assert.deepEqual(reported("## A\n```\n# comment\n##### more\n```\n### B"), []);
});

test("the rule has its file and its row", () => {
  assert.ok(existsSync("src/rules/heading-jump.js"));
  assert.match(readFileSync("docs/rules.md", "utf8"), /\| *D004 *\| *heading-jump *\| *warning *\|/);
});
