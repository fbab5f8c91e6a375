import { WorktreeActions } from "../features/merging/WorktreeActions";
import { WorktreeBar } from "../features/thread/WorktreeBar";
import type { ThreadRow, ThreadStatus } from "../generated/api";

/** The row alone draws the bar, so the transcript does not move when the status arrives. */
export function ThreadWorktree({ row, status }: { row: ThreadRow; status: ThreadStatus | null }) {
  const branch = status?.worktree?.branch ?? row.branch;
  if (!branch) return null;
  return (
    <WorktreeBar branch={branch} target={status?.worktree?.target}>
      {status?.worktree && <WorktreeActions row={status.row} worktree={status.worktree} />}
    </WorktreeBar>
  );
}
