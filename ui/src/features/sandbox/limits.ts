import type { SetSafety } from "../../generated/api";
import { t } from "../../messages";
import { exactAmount, parseAmount } from "../../text/amounts";

/** A change, or why the text is not one. */
export type Reading = SetSafety | string;

const LONGEST_WAIT_MS = 7 * 24 * 3600_000;
const MEMORY_MB = { least: 16, most: 2 ** 32 - 1 };

export function readTimeout(typed: string): Reading {
  const parsed = parseAmount("time", typed, { most: LONGEST_WAIT_MS });
  if ("problem" in parsed || (parsed.value ?? 0) % 1000 !== 0) return t.sandbox.timeoutRange;
  return { type: "requestTimeout", seconds: parsed.value && parsed.value / 1000 };
}

export function showTimeout(seconds: number | null): string {
  return exactAmount("time", seconds && seconds * 1000);
}

export function readMemory(typed: string): Reading {
  if (typed.trim() === "") return { type: "memoryLimit", mb: null };
  const [, megabytes, gigabytes] = /^(?:(\d+)\s*(?:mb?)?|(\d+(?:\.\d+)?)\s*gb?)$/i.exec(typed.trim()) ?? [];
  const mb = gigabytes ? Math.round(Number(gigabytes) * 1024) : Number(megabytes);
  return mb >= MEMORY_MB.least && mb <= MEMORY_MB.most ? { type: "memoryLimit", mb } : t.sandbox.memoryRange;
}

export function showMemory(mb: number | null): string {
  if (mb === null) return "";
  return mb % 1024 === 0 ? t.units.gigabytes(String(mb / 1024)) : t.units.megabytes(String(mb));
}
