import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type {
  ApiError,
  Commit,
  CommitId,
  CommitOutcome,
  CommitRow,
  DraftSlot,
  FileId,
  Place,
  WorkspaceId,
} from "../generated/api";
import { t } from "../messages";
import { restoreSpans, spellOut } from "../text/spans";
import { addToDraft, draftText, flushDraft, setDraft, takeFromDraft } from "./drafts";
import { showError, showToast } from "./toasts";

export type CommitProgress =
  { type: "idle" } | { type: "pending" } | { type: "failed"; error: ApiError } | CommitOutcome;

interface CommitPlan {
  /** Files are in unless they are here, so one that changes later is in too. */
  excluded: ReadonlySet<FileId>;
  /** The commit to amend. It counts only for as long as that is the last one. */
  amend: CommitId | null;
  suggesting: boolean;
  progress: CommitProgress;
}

const FRESH: CommitPlan = { excluded: new Set(), amend: null, suggesting: false, progress: { type: "idle" } };

/** Kept per workspace, because a commit goes on while the pane is hidden or shows another project. */
const usePlans = create<Record<WorkspaceId, CommitPlan>>(() => ({}));

export function useCommitPlan(workspace: WorkspaceId): CommitPlan {
  return usePlans((plans) => plans[workspace] ?? FRESH);
}

export function setIncluded(workspace: WorkspaceId, files: FileId[], included: boolean): void {
  const excluded = new Set(usePlans.getState()[workspace]?.excluded);
  for (const file of files) {
    if (included) excluded.delete(file);
    else excluded.add(file);
  }
  change(workspace, { excluded });
}

/** An empty box gets the last commit's message, and gives it back if it was not changed. */
export function setAmending(workspace: WorkspaceId, head: CommitRow, amending: boolean): void {
  const slot: DraftSlot = { type: "commit", workspace };
  const message = spellOut(`${head.subject}\n\n${head.body}`).trim();
  if (draftText(slot).trim() === (amending ? "" : message)) setDraft(slot, amending ? message : "");
  change(workspace, { amend: amending ? head.id : null });
}

/** The suggestion takes the place of the message, unless that was changed in the meantime. */
export async function suggestMessage(place: Place, files: FileId[]): Promise<void> {
  const { workspace } = place;
  const slot: DraftSlot = { type: "commit", workspace };
  const before = draftText(slot);
  change(workspace, { suggesting: true });
  try {
    const suggestion = spellOut(await call("suggest_commit_message", { place, files }));
    if (draftText(slot) !== before) return addToDraft(slot, suggestion);
    setDraft(slot, suggestion);
    const action = { label: t.common.undo, run: () => setDraft(slot, before) };
    if (before.trim()) showToast({ kind: "note", text: t.review.messageReplaced, action });
  } catch (error) {
    showError(error);
  } finally {
    change(workspace, { suggesting: false });
  }
}

export async function commit(
  { workspace, thread }: Place,
  content: Pick<Commit, "files" | "staged" | "amend">,
): Promise<void> {
  const slot: DraftSlot = { type: "commit", workspace };
  const message = draftText(slot);
  void flushDraft(slot);
  change(workspace, { progress: { type: "pending" } });
  try {
    const outcome = await call("commit", { workspace, thread, message: restoreSpans(message), ...content });
    if (outcome.type === "committed") takeFromDraft(slot, message);
    change(workspace, { progress: outcome });
  } catch (error) {
    change(workspace, { progress: { type: "failed", error: toApiError(error) } });
  }
}

export function dismissOutcome(workspace: WorkspaceId): void {
  change(workspace, { progress: FRESH.progress });
}

function change(workspace: WorkspaceId, part: Partial<CommitPlan>): void {
  usePlans.setState((plans) => ({ [workspace]: { ...FRESH, ...plans[workspace], ...part } }));
}
