import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "../start/src/render.js";

test("if chooses a branch", () => {
  const shown = [1, "x", [0], 0, "", [], null].map((v) => render("{{ #if a.v }}y{{ else }}n{{ /if }}", { a: { v } }));
  assert.equal(shown.join(""), "yyynnnn");
});

test("each escapes its elements and never expands them", () => {
  assert.equal(
    render("{{#each xs}}[{{this}}]{{/each}}{{#each none}}x{{/each}}", { xs: ["<", "{{xs}}", 0] }),
    "[&lt;][{{xs}}][0]",
  );
});

test("names are looked up from the inside out", () => {
  const data = {
    unit: "kg",
    shop: "S",
    orders: [
      { id: 1, lines: [{ unit: "m" }, { unit: null }, {}] },
      { id: 2, lines: [] },
    ],
  };
  const template =
    "{{#each orders}}{{#if lines}}{{#each lines}}{{shop}}{{id}}{{unit}},{{/each}}{{else}}none{{/if}};{{/each}}";
  assert.equal(render(template, data), "S1m,S1,S1kg,;none;");
});

test("a malformed template is refused", () => {
  const templates = [
    "{{#if a}}",
    "{{/if}}",
    "{{else}}",
    "{{#if a}}{{/each}}",
    "{{#if a}}{{#each b}}{{else}}{{/each}}{{/if}}",
  ];
  for (const template of templates) assert.throws(() => render(template, {}), SyntaxError, template);
});
