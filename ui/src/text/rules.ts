import type { RuleRow, Shown, Source } from "../generated/api";
import { t } from "../messages";
import { elapsed } from "./quantities";

export function describeSource(source: Source): Shown {
  if (source.type === "project") return t.permissions.source.project(source.file);
  if (source.type === "thread") return t.permissions.source.thread(source.title);
  return t.permissions.source[source.type];
}

/** What is left of a saved approval's time and uses. */
export function describeLimits({ expiresAt, usesLeft }: RuleRow, now: number): string[] {
  const time =
    expiresAt !== null && (expiresAt > now ? t.permissions.expires(elapsed(expiresAt - now)) : t.permissions.expired);
  return [time, usesLeft !== null && t.permissions.usesLeft(usesLeft)].filter((limit) => limit !== false);
}
