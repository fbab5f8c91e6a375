import type { Rival, Shown, WorktreeStatus } from "../generated/api";
import { t } from "../messages";
import { splitPath } from "./paths";

export function rivalName(rival: Rival, target: Shown): Shown {
  if (rival.type === "thread") return rival.title;
  return rival.type === "target" ? target : t.merging.conflicts.checkout;
}

/** A file counts once for each rival that it conflicts with. */
export function conflictCount({ conflicts }: WorktreeStatus): number {
  return conflicts.reduce((sum, { files }) => sum + files.length, 0);
}

/** Names the first file and its rival, and counts the rest. */
export function conflictSummary(worktree: WorktreeStatus): Shown {
  const [first] = worktree.conflicts;
  if (!first) return "";
  const [, name] = splitPath(first.files[0] ?? "");
  return t.merging.conflicts.first(name, rivalName(first.with, worktree.target), conflictCount(worktree) - 1);
}
