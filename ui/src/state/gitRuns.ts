import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { ApiError, GitAction, GitOutcome, Place, RunGit, WorkspaceId } from "../generated/api";
import { t } from "../messages";
import { describeAction } from "../text/gitActions";
import { openDialog, useDialog } from "./dialogs";
import { isTabShown, showTab } from "./layout";
import { currentPlace } from "./navigation";
import { queryClient } from "./queries";
import { showToast } from "./toasts";

type Progress = { type: "running" } | { type: "ended"; outcome: GitOutcome } | { type: "refused"; error: ApiError };

export type GitRun = Progress & { place: Place; action: GitAction };

/** The latest action in each workspace. It goes on while the tab is out of sight. */
const useRuns = create<Record<WorkspaceId, GitRun | undefined>>(() => ({}));

export function useGitRun(workspace: WorkspaceId): GitRun | undefined {
  return useRuns((runs) => runs[workspace]);
}

export function dismissGitRun(workspace: WorkspaceId): void {
  useRuns.setState({ [workspace]: undefined });
}

/** The way to every action: nothing runs until its preview is confirmed. */
export function previewGit(place: Place, action: GitAction): void {
  openDialog({ type: "git", place, action, stale: false });
}

export async function runGit(input: RunGit): Promise<void> {
  const { place, action } = input;
  const { title } = describeAction(action);
  const project = currentPlace()?.project.id;
  const inSight = () => currentPlace()?.project.id === project && isTabShown("git");
  const show = (progress: Progress) => useRuns.setState({ [place.workspace]: { ...progress, place, action } });

  function tell(end: GitOutcome["end"]) {
    if (inSight()) return;
    const link = currentPlace()?.project.id === project ? { label: t.git.show, run: () => showTab("git") } : undefined;
    showToast({ kind: end === "failed" ? "error" : "note", text: t.git.ended[end](title), action: link });
  }

  show({ type: "running" });
  try {
    const outcome = await call("run_git", input);
    show({ type: "ended", outcome });
    tell(outcome.end);
  } catch (thrown) {
    const error = toApiError(thrown);
    if (error.code === "stale" && inSight() && !useDialog.getState().open) {
      dismissGitRun(place.workspace);
      openDialog({ type: "git", place, action, stale: true });
    } else {
      show({ type: "refused", error });
      tell("failed");
    }
  }
  void queryClient.invalidateQueries({ queryKey: ["gitLog", place.workspace] });
}
