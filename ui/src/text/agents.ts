import type { Agent, Shown } from "../generated/api";
import { t } from "../messages";

/** Attempts at one task share a title, so their models tell them apart. */
export function agentName({ row, model, contest }: Agent): Shown {
  return contest ? t.agents.attempt(row.title, model) : row.title;
}
