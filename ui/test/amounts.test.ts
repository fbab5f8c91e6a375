import { expect, test } from "vitest";
import type { Measure } from "../src/generated/api";
import { exactAmount, parseAmount, suggestedLimit } from "../src/text/amounts";

test.each<[Measure, string, number | null]>([
  ["money", "$1.50", 1_500_000],
  ["money", " 0.07 ", 70_000],
  ["money", ".000001", 1],
  ["money", "1,200.50", 1_200_500_000],
  ["money", "５", 5_000_000],
  ["money", "", null],
  ["tokens", "200k", 200_000],
  ["tokens", "1.1M", 1_100_000],
  ["tokens", "200,000", 200_000],
  ["turns", "40", 40],
  ["time", "1.5", 90_000],
  ["time", "2h", 7_200_000],
  ["time", "90 s", 90_000],
])("%s: %j is %j", (measure, text, value) => {
  expect(parseAmount(measure, text)).toEqual({ value });
  expect(parseAmount(measure, exactAmount(measure, value))).toEqual({ value });
});

test.each<[Measure, string]>([
  ["money", "1,5"],
  ["money", "1,500"],
  ["money", "1.500,00"],
  ["money", "0.0000001"],
  ["money", "-1"],
  ["money", "1e3"],
  ["money", "5k"],
  ["money", "€5"],
  ["money", "$"],
  ["money", "0"],
  ["money", "1 5"],
  ["money", "99999999999999"],
  ["tokens", "1.000"],
  ["tokens", "1,5k"],
  ["tokens", "1,500k"],
  ["tokens", "20,00"],
  ["tokens", "10²"],
  ["tokens", "1constructor"],
  ["turns", "2.5"],
  ["time", "1:30"],
  ["time", "5ms"],
])("%s: %j is refused", (measure, text) => {
  expect(parseAmount(measure, text)).toHaveProperty("problem");
});

test("a suggested limit is round, and leaves room for the next request", () => {
  const stop = { scope: "thread", measure: "money", limit: 2_000_000, used: 1_990_000, needed: 30_000 } as const;
  expect(suggestedLimit(stop)).toBe(4_000_000);
  expect(suggestedLimit({ ...stop, limit: 100, used: 0, needed: 412_345 })).toBe(1_300_000);
  expect(suggestedLimit({ ...stop, measure: "turns", limit: 1, used: 1, needed: 1 })).toBe(4);
});
