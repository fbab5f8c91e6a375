import type { BudgetStop, Measure } from "../generated/api";
import { t } from "../messages";
import { cost, duration } from "./quantities";

/** In the engine's units: micro-dollars, tokens, turns or milliseconds. An empty field is null. */
export type Parsed = { value: number | null } | { problem: string };

const MINUTE = 60_000;

/** What each suffix multiplies by. */
const UNITS: Record<Measure, Record<string, number>> = {
  money: { "": 1e6, $: 1e6, usd: 1e6 },
  tokens: { "": 1, k: 1e3, m: 1e6, b: 1e9 },
  turns: { "": 1, k: 1e3 },
  time: { "": MINUTE, m: MINUTE, min: MINUTE, minutes: MINUTE, s: 1000, h: 60 * MINUTE },
};

const AMOUNT = /^([\d,]*)(?:\.(\d*))?\s*([a-z$]*)$/;
const THOUSANDS = /^[1-9]\d{0,2}(,\d{3})+$/;

interface Bounds {
  zero?: boolean;
  most?: number;
}

/** Reads a typed amount exactly, with no floating point. What could mean two things is refused. */
export function parseAmount(measure: Measure, typed: string, { zero = false, most = 1e15 }: Bounds = {}): Parsed {
  const text = t.amounts
    .plain(typed.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")))
    .trim()
    .toLowerCase();
  if (text === "") return { value: null };
  const [, whole = "", fraction = "", suffix = ""] =
    AMOUNT.exec(measure === "money" ? text.replace(/^\$\s*/, "") : text) ?? [];
  const unit = Object.hasOwn(UNITS[measure], suffix) ? UNITS[measure][suffix] : undefined;
  // With no suffix a count has no decimals, and in much of the world "1.000" is a thousand.
  if (!unit || !/\d/.test(whole + fraction) || (unit === 1 && fraction)) return { problem: t.amounts.example[measure] };
  // "1,500" is one and a half in those places, so only a count or a decimal point settles it.
  if (whole.includes(",") && !(THOUSANDS.test(whole) && (unit === 1 || fraction)))
    return { problem: unit === 1 ? t.amounts.example[measure] : t.amounts.comma };

  const scaled = BigInt(whole.replaceAll(",", "") + fraction) * BigInt(unit);
  const divisor = 10n ** BigInt(fraction.length);
  if (scaled % divisor !== 0n) return { problem: t.amounts.tooFine };
  const value = Number(scaled / divisor);
  if (value > most) return { problem: t.amounts.tooLarge };
  return value === 0 && !zero ? { problem: t.amounts.zero } : { value };
}

/** An amount as it stands in a field. `parseAmount` reads it back as the same value. */
export function exactAmount(measure: Measure, value: number | null): string {
  if (value === null) return "";
  if (measure === "money") {
    const digits = String(value).padStart(7, "0");
    return t.units.dollars(`${digits.slice(0, -6)}.${digits.slice(-6).replace(/0{1,4}$/, "")}`);
  }
  if (measure !== "time") return t.units.number(value);
  return value % MINUTE === 0 ? t.units.minutes(value / MINUTE) : t.units.seconds(value / 1000);
}

/** An amount to read at a glance. */
export function roughAmount(measure: Measure, value: number): string {
  if (measure === "money") return value < 10_000 ? exactAmount(measure, value) : cost(value);
  if (measure === "time") return value % MINUTE === 0 ? t.units.minutes(value / MINUTE) : duration(value);
  return measure === "tokens" ? t.units.shortNumber(value) : t.units.number(value);
}

const SMALLEST_STEP: Record<Measure, number> = { money: 10_000, tokens: 1000, turns: 1, time: MINUTE };

/** Twice the limit, or room for a few more requests if that is more, rounded up to two figures. */
export function suggestedLimit({ measure, limit, used, needed }: BudgetStop): number {
  const steps = Math.max(
    1,
    Math.ceil(Math.max(2 * limit, used + Math.max(3 * needed, limit / 2)) / SMALLEST_STEP[measure]),
  );
  const rounding = 10 ** Math.max(0, String(steps).length - 2);
  return Math.ceil(steps / rounding) * rounding * SMALLEST_STEP[measure];
}

/** A whole number in the range, or nothing. */
export function readWhole(typed: string, { least, most }: { least: number; most: number }): number | undefined {
  const value = /^\d+$/.test(typed.trim()) ? Number(typed) : Number.NaN;
  return value >= least && value <= most ? value : undefined;
}
