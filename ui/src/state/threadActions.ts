import { call } from "../bridge/call";
import type { CheckpointId, ExportFormat, ItemId, ThreadId, ThreadRow } from "../generated/api";
import { t } from "../messages";
import { restoreSpans } from "../text/spans";
import { currentPlace, openNewThread, openThread } from "./navigation";
import { once } from "./pending";
import { setPreferences, usePreferences } from "./preferences";
import { attempt, showError, showToast } from "./toasts";
import { refreshWorktreeUse } from "./worktrees";

export function stopThread(thread: ThreadId): void {
  void attempt("stop_thread", { thread });
}

export function renameThread(thread: ThreadId, title: string): Promise<boolean> {
  return attempt("rename_thread", { thread, title: restoreSpans(title) });
}

export function restoreThread(thread: ThreadId): Promise<boolean> {
  return setArchived(thread, false);
}

async function setArchived(thread: ThreadId, archived: boolean): Promise<boolean> {
  const done = await once("archive", thread, () => attempt("archive_thread", { thread, archived }));
  if (done) refreshWorktreeUse();
  return done ?? false;
}

export async function archiveThread(row: Pick<ThreadRow, "id" | "project" | "title">): Promise<void> {
  if (!(await setArchived(row.id, true))) return;
  const wasCurrent = currentPlace()?.thread === row.id;
  const wasOpen = wasCurrent && !usePreferences.getState().agentsOpen;
  if (wasOpen) openNewThread(row.project);
  else if (wasCurrent) setPreferences({ thread: null });
  const undo = async () => {
    if ((await restoreThread(row.id)) && wasOpen) openThread(row);
  };
  showToast({
    kind: "note",
    topic: "archive",
    text: t.sidebar.archivedOne(row.title),
    action: { label: t.common.undo, run: undo },
  });
}

/** Opens a copy of the open thread's conversation up to an item, or of all of it. */
export function forkThread(thread: ThreadId, item: ItemId | null): Promise<void> {
  return openFork(thread, call("fork_thread", { thread, item }), t.rewind.forked);
}

/** Opens a copy of the open thread as it was at a checkpoint, in a worktree of its own. */
export function forkIntoWorktree(thread: ThreadId, checkpoint: CheckpointId): Promise<void> {
  return once("fork", checkpoint, () =>
    openFork(thread, call("fork_checkpoint", { thread, checkpoint }), t.timeline.forked),
  );
}

/** It is not opened if the user has gone elsewhere meanwhile. */
async function openFork(thread: ThreadId, forking: Promise<ThreadId>, note: string): Promise<void> {
  const project = currentPlace()?.project.id;
  try {
    const id = await forking;
    if (!project || currentPlace()?.thread !== thread) return;
    openThread({ id, project });
    showToast({ kind: "note", text: note });
  } catch (error) {
    showError(error);
  }
}

export const EXPORT_FORMATS: ExportFormat[] = ["markdown", "json"];

export function exportThread(thread: ThreadId, format: ExportFormat): Promise<void> {
  return call("export_thread", { thread, format }).then((saved) => {
    if (saved) showToast({ kind: "note", text: t.thread.exported });
  }, showError);
}

export function addFolder(thread: ThreadId): Promise<boolean> {
  return attempt("add_folder", { thread });
}

export function compactThread(thread: ThreadId): Promise<boolean> {
  return attempt("send_message", { thread, text: "", kind: "compact", delivery: "steer", images: [] });
}
