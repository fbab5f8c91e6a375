import type { Agent, Rival, Shown, WorktreeStatus } from "../generated/api";
import { t } from "../messages";
import { splitPath } from "./paths";

export type Conflicts = Pick<WorktreeStatus, "conflicts" | "target" | "error">;

/** Those of a thread in the checkout, which only the worktrees that it conflicts with know. */
export function conflictsWith({ row: { id } }: Agent, agents: Agent[]): Conflicts | null {
  const conflicts = agents.flatMap(({ row, worktree }) =>
    (worktree?.conflicts ?? [])
      .filter((conflict) => conflict.with.type === "thread" && conflict.with.thread === id)
      .map(({ files }) => ({ with: { type: "thread" as const, thread: row.id, title: row.title }, files })),
  );
  return conflicts.length > 0 ? { conflicts, target: "", error: null } : null;
}

export function rivalName(rival: Rival, target: Shown): Shown {
  if (rival.type === "thread") return rival.title;
  return rival.type === "target" ? target : t.merging.conflicts.checkout;
}

/** A file counts once for each rival that it conflicts with. */
export function conflictCount({ conflicts }: Conflicts): number {
  return conflicts.reduce((sum, { files }) => sum + files.length, 0);
}

/** Names the first file and its rival, and counts the rest. */
export function conflictSummary(worktree: Conflicts): Shown {
  const [first] = worktree.conflicts;
  if (!first) return "";
  const [, name] = splitPath(first.files[0] ?? "");
  return t.merging.conflicts.first(name, rivalName(first.with, worktree.target), conflictCount(worktree) - 1);
}
