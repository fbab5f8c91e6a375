import type { Agent, Shown } from "../../generated/api";
import { t } from "../../messages";
import { describeActivity } from "../../state/activity";
import { hasFailed, hasLanded, isUnderWay, wantsUpdate } from "../../state/merges";
import { isRunning } from "../../state/overview";

export type AgentAction = keyof typeof t.agents.action;

/** The one thing that most likely comes next. */
export function nextAction({ row, ended, worktree }: Agent): AgentAction {
  if (isRunning(row)) return "stop";
  if (row.state === "interrupted" && !row.hidden) return "resume";
  if (ended === "overBudget" && !row.hidden) return "raiseBudget";
  if (!worktree || isUnderWay(worktree.merge)) return "open";
  const blocked = worktree.conflicts.some((conflict) => conflict.with.type === "target");
  if (row.state === "done" && worktree.changes?.files && !blocked) return "merge";
  return wantsUpdate(worktree) ? "update" : "open";
}

/** What it is doing, or how its merge or its run ended. `when` is how long ago that was. */
export function describeAgent({ row, ended, worktree }: Agent, when: string | null): Shown {
  if (isRunning(row) || row.state === "needsInput") return describeActivity(row);
  if (worktree?.merge && (isUnderWay(worktree.merge) || hasFailed(worktree.merge) || hasLanded(worktree)))
    return t.merging.state[worktree.merge];
  return [ended ? t.agents.ended[ended] : t.sidebar.state[row.state], when].filter(Boolean).join(" · ");
}

/** How far its plan has come, and its subagents. It is empty if there is nothing to say. */
export function describeProgress({ row, plan }: Agent): string {
  const open = plan && (isRunning(row) || plan.done < plan.total);
  return [open && t.agents.plan(plan.done, plan.total), row.subagents > 0 && t.sidebar.subagents(row.subagents)]
    .filter(Boolean)
    .join(" · ");
}
