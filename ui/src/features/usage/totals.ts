import type { Shown, UsageReport, UsageRow } from "../../generated/api";
import { t } from "../../messages";
import { usageReport as words } from "../../messages/lazy";
import { cost } from "../../text/quantities";

export type Figure = keyof typeof words.figures;
export type Grouping = keyof typeof words.groupings;

/** Cache hits are a percentage, and null where nothing was prompted. */
export type Totals = Record<Figure, number | null>;

export interface Group {
  key: string;
  name: Shown;
  totals: Totals;
}

export const FIGURES = Object.keys(words.figures) as Figure[];

export function totalsOf(rows: UsageRow[]): Totals {
  const sum = (of: (row: UsageRow) => number) => rows.reduce((total, row) => total + of(row), 0);
  const prompted = sum((row) => row.promptTokens);
  return {
    cost: sum((row) => row.costMicros),
    tokens: sum((row) => row.tokens),
    cache: prompted > 0 ? (100 * sum((row) => row.cachedTokens)) / prompted : null,
    spared: sum((row) => row.sparedTokens),
  };
}

/** Every day of the span, oldest first. */
export function byDay({ days, rows }: UsageReport): Group[] {
  return days.map((day) => ({
    key: day,
    name: words.day(new Date(day)),
    totals: totalsOf(rows.filter((row) => row.day === day)),
  }));
}

/** Those that have any use: days from the newest, and the others from the largest. */
export function grouped(report: UsageReport, grouping: Grouping, figure: Figure): Group[] {
  const { rows } = report;
  if (grouping === "day")
    return byDay(report)
      .filter(({ key }) => rows.some(({ day }) => day === key))
      .reverse();
  const keyOf = (row: UsageRow) => row[grouping] ?? "";
  const nameOf = (row: UsageRow) => (grouping === "model" ? row.model : (row.projectName ?? words.noProject));
  return [...new Map(rows.map((row) => [keyOf(row), nameOf(row)]))]
    .map(([key, name]) => ({ key, name, totals: totalsOf(rows.filter((row) => keyOf(row) === key)) }))
    .sort((a, b) => (b.totals[figure] ?? 0) - (a.totals[figure] ?? 0));
}

/** The value that a full bar stands for. */
export function scaleOf(groups: Group[], figure: Figure): number {
  return figure === "cache" ? 100 : Math.max(0, ...groups.map(({ totals }) => totals[figure] ?? 0));
}

/** A bar's length, for CSS. */
export function shareOf(value: number | null, scale: number): string {
  return `${value ? Math.max(1, (100 * value) / scale) : 0}%`;
}

export function spell(figure: Figure, value: number | null): string {
  if (value === null) return words.noFigure;
  if (figure === "cost") return cost(value);
  return figure === "cache" ? t.units.percent(Math.round(value)) : t.units.shortNumber(value);
}
