import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { ApiError, ChangedFile, CommitOutcome, DraftSlot, FileId, WorkspaceId } from "../generated/api";
import { restoreSpans } from "../text/spans";
import { draftText, flushDraft, takeFromDraft } from "./drafts";

export type CommitProgress =
  { type: "idle" } | { type: "pending" } | { type: "failed"; error: ApiError } | CommitOutcome;

interface CommitPlan {
  /** Files are in unless they are here, so one that changes later is in too. */
  excluded: ReadonlySet<FileId>;
  progress: CommitProgress;
}

const FRESH: CommitPlan = { excluded: new Set(), progress: { type: "idle" } };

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

export async function commit(workspace: WorkspaceId, chosen: ChangedFile[]): Promise<void> {
  const slot: DraftSlot = { type: "commit", workspace };
  const message = draftText(slot);
  const files = chosen.map(({ id, version }) => ({ id, version }));
  void flushDraft(slot);
  change(workspace, { progress: { type: "pending" } });
  try {
    const outcome = await call("commit", { workspace, message: restoreSpans(message), files });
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
