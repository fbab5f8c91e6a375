import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ThreadUpdate } from "../src/generated/api";
import { GROWTH_MS, paceGrowth } from "../src/state/growth";

const NOTHING = { type: "patch" as const, status: null, removed: [], items: [], appends: [] };
const adding = (...texts: string[]): ThreadUpdate => ({
  ...NOTHING,
  appends: texts.map((text) => ({ item: "1-0", text })),
});

function paced(...updates: ThreadUpdate[]) {
  const shown: ThreadUpdate[] = [];
  const pace = paceGrowth((update) => shown.push(update));
  for (const update of updates) pace.receive(update);
  return { shown, drop: pace.drop };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("the first text is shown at once and the next together, and then no timer is left", () => {
  const { shown } = paced(adding("a"), adding("b"), adding("c"));
  expect(shown).toEqual([adding("a")]);
  vi.advanceTimersByTime(2 * GROWTH_MS);
  expect(shown).toEqual([adding("a"), adding("b", "c")]);
  expect(vi.getTimerCount()).toBe(0);
});

test("any other change is shown at once, after the text that came before it", () => {
  const removal = { ...NOTHING, removed: ["1-0"] };
  expect(paced(adding("a"), adding("b"), removal).shown).toEqual([adding("a"), adding("b"), removal]);
});

test("text that is held back does not reach the next thread", () => {
  const { shown, drop } = paced(adding("a"), adding("b"));
  drop();
  vi.runAllTimers();
  expect(shown).toEqual([adding("a")]);
});
