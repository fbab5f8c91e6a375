import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { Merge, MergeState, ThreadRow, Version, WorktreeStatus } from "../generated/api";
import { t } from "../messages";
import { openDialog } from "./dialogs";
import { useOverview } from "./overview";
import { once } from "./pending";
import { undoNow } from "./rewind";
import { attempt, showToast } from "./toasts";

export function isUnderWay(state: MergeState | null): boolean {
  return state === "waiting" || state === "building" || state === "checking" || state === "moving";
}

export function hasFailed(state: MergeState | null): boolean {
  return state === "conflict" || state === "checksFailed" || state === "failed";
}

/** All of its work is in the target. */
export function hasLanded({ merge, changes }: WorktreeStatus): boolean {
  return merge === "merged" && !changes?.files;
}

/** Work that has landed, or is about to, gains nothing from the target's commits. */
export function wantsUpdate(worktree: WorktreeStatus): boolean {
  return worktree.behind > 0 && !hasLanded(worktree) && !isUnderWay(worktree.merge);
}

export function openMerge(row: ThreadRow): void {
  openDialog({ type: "merge", row });
}

export async function updateWorktree(row: ThreadRow): Promise<void> {
  if (await update(row)) showToast({ kind: "note", text: t.merging.update.done(row.title) });
}

/** One at a time, as they share a repository. A failure does not hold up the rest. */
export async function updateWorktrees(rows: ThreadRow[]): Promise<void> {
  let clean = 0;
  for (const row of rows) if (await update(row)) clean++;
  if (clean > 0) showToast({ kind: "note", text: t.merging.update.doneAll(clean) });
}

/** Resolves to whether it went cleanly. A conflict or a failure is reported here. */
function update({ id, title }: ThreadRow): Promise<boolean | undefined> {
  const words = t.merging.update;
  return once("update", id, async () => {
    try {
      const { conflicts } = await call("update_worktree", { thread: id });
      if (conflicts.length === 0) return true;
      showToast({ kind: "error", text: words.conflicted(title, conflicts.length), hint: words.conflictedHint });
    } catch (thrown) {
      const { message, hint } = toApiError(thrown);
      showToast({ kind: "error", text: words.failed(title, message), hint });
    }
    return false;
  });
}

export async function sendBack({ id, title }: Merge): Promise<void> {
  const sent = await once("sendBack", id, () => attempt("send_back", { merge: id }));
  if (sent) showToast({ kind: "note", text: t.merging.queue.sent(title) });
}

/** Writes the work into the project's checkout, and offers to undo that. */
export async function applyThread(row: ThreadRow, version: Version): Promise<void> {
  const words = t.merging.dialog;
  const workspace = useOverview.getState().projects.find(({ id }) => id === row.project)?.workspace;
  const { checkpoint, files } = await call("apply_thread", { thread: row.id, version });
  const action = workspace
    ? {
        label: t.common.undo,
        run: () => undoNow({ place: { workspace, thread: null } }, checkpoint, words.appliedWork, words.undone),
      }
    : undefined;
  showToast({ kind: "note", text: words.applied(files), action });
}
