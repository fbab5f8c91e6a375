import { expect, test } from "vitest";
import type { Item } from "../src/generated/api";
import { applyPatch, applySnapshot } from "../src/state/items";
import { said } from "./support/views";

const item = (id: string, text = ""): Item => ({ id, body: said(text) });
const NOTHING = { type: "patch" as const, status: null, removed: [], items: [], appends: [] };

test("items sort by the numbers in their ids", () => {
  const page = applyPatch(
    { items: [item("9-0")], hasOlder: false },
    { ...NOTHING, items: ["10-10", "10-2", "2-0"].map((id) => item(id)) },
  );
  expect(page.items.map(({ id }) => id)).toEqual(["2-0", "9-0", "10-2", "10-10"]);
});

test("a patch removes, then replaces, then appends, and leaves other items untouched", () => {
  const kept = item("1-0");
  const page = applyPatch(
    { items: [kept, item("2-0", "cut off")], hasOlder: false },
    { ...NOTHING, removed: ["2-0"], items: [item("2-0", "again")], appends: [{ item: "2-0", text: "!" }] },
  );
  expect(page.items).toEqual([kept, item("2-0", "again!")]);
  expect(page.items[0]).toBe(kept);
});

test("a change to an item that is not loaded yet leaves no hole", () => {
  const page = applyPatch({ items: [item("50-0")], hasOlder: true }, { ...NOTHING, items: [item("3-0")] });
  expect(page.items).toEqual([item("50-0")]);
});

test("a second snapshot keeps older items only if they join up with it", () => {
  const loaded = { items: [item("1-0"), item("2-0")], hasOlder: false };
  expect(applySnapshot(loaded, { items: [item("2-0"), item("3-0")], hasOlder: true }).items).toHaveLength(3);
  expect(applySnapshot(loaded, { items: [item("9-0")], hasOlder: true })).toEqual({
    items: [item("9-0")],
    hasOlder: true,
  });
});

test("a snapshot after a rewind replaces everything that was loaded", () => {
  const loaded = { items: [item("1-0"), item("2-0"), item("3-0")], hasOlder: false };
  const rewound = { items: [item("2-0"), item("4-0")], hasOlder: true };
  expect(applySnapshot(loaded, rewound)).toEqual(rewound);
});
