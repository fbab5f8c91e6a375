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

type Named = Pick<ThreadRow, "id" | "project" | "title">;

/** One after the other, since each may have a worktree to move. It resolves to those that were moved. */
async function setAllArchived(rows: Named[], archived: boolean): Promise<Named[]> {
  const moved = [];
  for (const row of rows) if (await setArchived(row.id, archived)) moved.push(row);
  return moved;
}

export function restoreThreads(rows: Named[]): Promise<Named[]> {
  return setAllArchived(rows, false);
}

export async function archiveThreads(rows: Named[]): Promise<void> {
  const archived = await setAllArchived(rows, true);
  const [first] = archived;
  if (!first) return;
  const current = archived.find(({ id }) => id === currentPlace()?.thread);
  const open = usePreferences.getState().agentsOpen ? undefined : current;
  if (open) openNewThread(open.project);
  else if (current) setPreferences({ thread: null });
  const undo = async () => {
    const restored = await restoreThreads(archived);
    if (open && restored.includes(open)) openThread(open);
  };
  showToast({
    kind: "note",
    topic: "archive",
    text: archived.length > 1 ? t.sidebar.archivedMany(archived.length) : t.sidebar.archivedOne(first.title),
    action: { label: t.common.undo, run: undo },
  });
}

export function resumeThread(thread: ThreadId): Promise<boolean> {
  return attempt("resume_thread", { thread });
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
