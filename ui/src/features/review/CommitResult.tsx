import { X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { Output } from "../../components/code/Output";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { dismissOutcome, useCommitPlan } from "../../state/commits";
import { attempt } from "../../state/toasts";

/** The commit in progress, or how the last one ended. */
export function CommitResult({ workspace }: { workspace: WorkspaceId }) {
  const { progress } = useCommitPlan(workspace);
  const dismiss = <IconButton icon={X} label={t.common.dismiss} onClick={() => dismissOutcome(workspace)} />;

  switch (progress.type) {
    case "idle":
      return null;
    case "pending":
      return (
        <div className="commit-status" role="status">
          <StateIcon state="working" />
          <span className="spacer">{t.review.committing}</span>
          <Button onClick={() => attempt("cancel_commit", { workspace })}>{t.common.cancel}</Button>
        </div>
      );
    case "failed":
      return <ErrorNotice error={progress.error}>{dismiss}</ErrorNotice>;
    case "committed":
      return (
        <div className="commit-status" role="status">
          <StateIcon state="done" />
          <span className="spacer">
            {t.review.committed}{" "}
            <code>
              <ShownText text={progress.shortHash} />
            </code>
          </span>
          {dismiss}
        </div>
      );
    case "refused":
      return (
        <>
          <div className="commit-status" role="alert">
            <StateIcon state="failed" />
            <span className="spacer">{t.review.refused}</span>
            {dismiss}
          </div>
          {progress.output.trim() !== "" && <Output text={progress.output} label={t.review.output} />}
        </>
      );
  }
}
