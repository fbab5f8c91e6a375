import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import { isRemote } from "../bridge/transport";
import type { OfReview, ReviewAction, ReviewedFile, ReviewScope, ReviewTarget, Share, Shown } from "../generated/api";
import { t } from "../messages";
import { undoNow } from "./rewind";
import { showError, showToast } from "./toasts";

const OF_A_THREAD: ReviewAction[] = ["keep", "stage", "revert"];

const ACTIONS: Record<ReviewScope["type"], ReviewAction[]> = {
  lastRun: OF_A_THREAD,
  sinceReview: OF_A_THREAD,
  thread: OF_A_THREAD,
  uncommitted: ["stage", "unstage", "revert"],
  staged: ["unstage"],
  branch: ["stage", "revert"],
  checkpoints: [],
  commit: [],
};

/** What is left to do to a hunk or a file. */
export function actionsFor(
  scope: ReviewScope,
  hasGit: boolean,
  { staged, kept }: { staged: Share | null; kept: Share | null },
): ReviewAction[] {
  const possible = {
    keep: kept !== "all",
    stage: hasGit && staged !== "all",
    unstage: staged !== "none",
    revert: true,
  };
  return ACTIONS[scope.type].filter((action) => possible[action]);
}

/** What is under way, so that a double click acts once. */
const pending = new Set<string>();

export async function actOn(
  review: OfReview,
  action: ReviewAction,
  target: ReviewTarget,
  path: Shown = "",
): Promise<void> {
  const key = JSON.stringify([review, action, target]);
  if (pending.has(key)) return;
  pending.add(key);
  try {
    const checkpoint = await call("act_on_review", { review, action, target });
    if (!checkpoint) return;
    const undo = {
      label: t.common.undo,
      run: () => undoNow(review, checkpoint, t.timeline.kind.revert, t.review.undone),
    };
    showToast({
      kind: "note",
      topic: "revert",
      text: t.review.reverted[target.type](path),
      action: isRemote() ? undefined : undo,
    });
  } catch (error) {
    explain(error);
  } finally {
    pending.delete(key);
  }
}

export function setViewed(review: OfReview, file: ReviewedFile, viewed: boolean): void {
  call("set_viewed", { review, file, viewed }).catch(explain);
}

/** Being a moment late is nobody's mistake, and the list brings the new content by itself. */
function explain(error: unknown): void {
  if (toApiError(error).code === "stale") showToast({ kind: "note", text: t.review.stale, hint: t.review.staleHint });
  else showError(error);
}
