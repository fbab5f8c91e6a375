import type { ModelFacts, Prices } from "../../generated/api";
import { t } from "../../messages";
import { exactAmount, parseAmount } from "../../text/amounts";

export const LIMIT_FIELDS = ["contextWindow", "maxOutputTokens"] as const;
export const PRICE_FIELDS = ["inputMicros", "outputMicros", "cacheReadMicros", "cacheWriteMicros"] as const;
export const FACT_LABELS = { ...t.modelDetails.limits, ...t.modelDetails.prices };

export type AmountField = keyof typeof FACT_LABELS;

/** A model's facts as they stand in their form. */
export type FactFields = Record<AmountField, string> & { images: keyof typeof t.modelDetails.imageChoices };

export interface FactProblem {
  field: AmountField;
  problem: string;
}

const MOST_TOKENS = 1e9;

export function fieldsOfFacts({ contextWindow, maxOutputTokens, images, prices }: ModelFacts): FactFields {
  const price = (field: keyof Prices) => exactAmount("money", prices?.[field] ?? null);
  return {
    contextWindow: exactAmount("tokens", contextWindow),
    maxOutputTokens: exactAmount("tokens", maxOutputTokens),
    images: images === null ? "unknown" : images ? "yes" : "no",
    inputMicros: price("inputMicros"),
    outputMicros: price("outputMicros"),
    cacheReadMicros: price("cacheReadMicros"),
    cacheWriteMicros: price("cacheWriteMicros"),
  };
}

/** An empty cache price is the input price. */
export function readFacts(fields: FactFields): ModelFacts | FactProblem {
  const values: Partial<Record<AmountField, number>> = {};
  for (const field of [...LIMIT_FIELDS, ...PRICE_FIELDS]) {
    const parsed =
      field in t.modelDetails.prices
        ? parseAmount("money", fields[field], { zero: true })
        : parseAmount("tokens", fields[field], { most: MOST_TOKENS });
    if ("problem" in parsed) return { field, problem: t.amounts.problem(FACT_LABELS[field], parsed.problem) };
    if (parsed.value !== null) values[field] = parsed.value;
  }

  const { contextWindow = null, maxOutputTokens = null, inputMicros, outputMicros } = values;
  const facts = { contextWindow, maxOutputTokens, images: { unknown: null, yes: true, no: false }[fields.images] };
  if (!PRICE_FIELDS.some((field) => field in values)) return { ...facts, prices: null };
  if (inputMicros === undefined) return { field: "inputMicros", problem: t.modelDetails.needsBothPrices };
  if (outputMicros === undefined) return { field: "outputMicros", problem: t.modelDetails.needsBothPrices };
  const { cacheReadMicros = inputMicros, cacheWriteMicros = inputMicros } = values;
  return { ...facts, prices: { inputMicros, outputMicros, cacheReadMicros, cacheWriteMicros } };
}
