import type { Shown, ThreadRow } from "../generated/api";
import { t } from "../messages";

/** One line on what a thread is doing, or on how it ended. */
export function describeActivity({ activity, state }: ThreadRow): Shown {
  return activity ? t.sidebar.activity[activity.kind](activity.subject) : t.sidebar.state[state];
}

/** The same, with its subagents at work. They come first, as a long command is cut short. */
export function describeWork(row: ThreadRow): Shown {
  if (row.subagents === 0) return describeActivity(row);
  const subagents = t.sidebar.subagents(row.subagents);
  return row.activity?.kind === "delegating"
    ? t.sidebar.waitingFor(subagents)
    : `${subagents} · ${describeActivity(row)}`;
}
