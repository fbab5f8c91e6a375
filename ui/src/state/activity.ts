import type { Shown, ThreadRow } from "../generated/api";
import { t } from "../messages";
import { AGENT_CALL } from "../text/otherAgents";

/** One line on what a thread is doing, or on how it ended. */
export function describeActivity({ activity, state }: ThreadRow): Shown {
  if (!activity) return t.sidebar.state[state];
  const { kind, subject } = activity;
  const isOwnTool = (kind === "using" || kind === "wantsToUse") && subject === AGENT_CALL;
  return t.sidebar.activity[kind](isOwnTool ? t.sidebar.ownTool : subject);
}

/** The same, with its subagents at work. They come first, as a long command is cut short. */
export function describeWork(row: ThreadRow): Shown {
  if (row.subagents === 0) return describeActivity(row);
  const subagents = t.sidebar.subagents(row.subagents);
  return row.activity?.kind === "delegating"
    ? t.sidebar.waitingFor(subagents)
    : `${subagents} · ${describeActivity(row)}`;
}
