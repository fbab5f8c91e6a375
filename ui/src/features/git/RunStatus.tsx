import { X } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "../../components/Button";
import { Output } from "../../components/code/Output";
import { ErrorNotice, Notice } from "../../components/Notice";
import type { GitOutcome, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { dismissGitRun, type GitRun, useGitRun } from "../../state/gitRuns";
import { previewUndo } from "../../state/rewind";
import { attempt } from "../../state/toasts";
import { describeAction } from "../../text/gitActions";

const TONES = { done: "note", started: "note", conflicts: "warning", failed: "error" } as const;

/** The action that is running, or how the last one ended. */
export function RunStatus({ workspace }: { workspace: WorkspaceId }) {
  const run = useGitRun(workspace);
  switch (run?.type) {
    case "running":
      return (
        <Notice tone="note" text={t.git.running(describeAction(run.action).title)}>
          <Button aria-label={t.git.cancelRun} onClick={() => attempt("cancel_commit", { workspace })}>
            {t.common.cancel}
          </Button>
        </Notice>
      );
    case "refused":
      return (
        <ErrorNotice error={run.error}>
          <Dismiss workspace={workspace} />
        </ErrorNotice>
      );
    case "ended":
      return <Ended run={run} outcome={run.outcome} />;
    case undefined:
      return null;
  }
}

function Ended({ run: { place, action }, outcome: { end, output, checkpoint } }: { run: GitRun; outcome: GitOutcome }) {
  const [open, setOpen] = useState(end === "failed");
  const { title } = describeAction(action);
  const printed = output.trim() !== "";
  return (
    <>
      <Notice tone={TONES[end]} text={t.git.ended[end](title)}>
        {printed && !open && <Button onClick={() => setOpen(true)}>{t.git.showOutput}</Button>}
        {checkpoint && end !== "conflicts" && (
          <Button onClick={() => previewUndo(place, checkpoint, title)}>{t.git.restoreFiles}</Button>
        )}
        <Dismiss workspace={place.workspace} />
      </Notice>
      {printed && open && <Output text={output} label={t.git.output} />}
    </>
  );
}

function Dismiss({ workspace }: { workspace: WorkspaceId }) {
  return <IconButton icon={X} label={t.common.dismiss} onClick={() => dismissGitRun(workspace)} />;
}
