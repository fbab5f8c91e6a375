import { call } from "../bridge/call";
import type { ExportFormat, ItemId, ThreadId, ThreadRow } from "../generated/api";
import { t } from "../messages";
import { restoreSpans } from "../text/spans";
import { currentPlace, openNewThread, openThread } from "./navigation";
import { attempt, showError, showToast } from "./toasts";

export function stopThread(thread: ThreadId): void {
  void attempt("stop_thread", { thread });
}

export function renameThread(thread: ThreadId, title: string): Promise<boolean> {
  return attempt("rename_thread", { thread, title: restoreSpans(title) });
}

export function restoreThread(thread: ThreadId): Promise<boolean> {
  return attempt("archive_thread", { thread, archived: false });
}

export async function archiveThread(row: ThreadRow): Promise<void> {
  if (!(await attempt("archive_thread", { thread: row.id, archived: true }))) return;
  const wasOpen = currentPlace()?.thread === row.id;
  if (wasOpen) openNewThread(row.project);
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
export async function forkThread(thread: ThreadId, item: ItemId | null): Promise<void> {
  const project = currentPlace()?.project.id;
  try {
    const id = await call("fork_thread", { thread, item });
    if (!project || currentPlace()?.thread !== thread) return;
    openThread({ id, project });
    showToast({ kind: "note", text: t.rewind.forked });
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
