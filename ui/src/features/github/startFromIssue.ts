import { call } from "../../bridge/call";
import type { Mode, ProjectId } from "../../generated/api";
import { useNewThread } from "../../state/choices";
import { closeDialog } from "../../state/dialogs";
import { isKnownToLackEffort } from "../../state/models";
import { openThread } from "../../state/navigation";
import { chosenWorktree, useNextWorktree } from "../../state/worktrees";

/** With the model, the effort and the place that the composer has for a new thread. */
export async function startFromIssue(project: ProjectId, issue: string, mode: Mode): Promise<void> {
  const { model, effort } = useNewThread.getState();
  const worktree = (await chosenWorktree(project)) ?? null;
  const id = await call("start_from_issue", {
    project,
    issue,
    model,
    effort: model && isKnownToLackEffort(model) ? null : effort,
    mode,
    confirmed: false,
    worktree,
  });
  if (worktree) useNextWorktree.setState({ withChanges: false });
  closeDialog();
  openThread({ id, project });
}
