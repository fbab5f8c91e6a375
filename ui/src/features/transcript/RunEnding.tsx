import { useContext } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { StateIcon } from "../../components/StateIcon";
import type { ItemBody, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { fixFor } from "../../state/fixes";
import { isRunning } from "../../state/overview";
import { resumeThread } from "../../state/threadActions";
import { attempt } from "../../state/toasts";
import { duration } from "../../text/quantities";
import { OverBudget } from "./OverBudget";
import { useReadOnly, Watched } from "./watched";

interface Props {
  thread: ThreadId;
  ending: Extract<ItemBody, { type: "runEnded" }>;
  last: boolean;
}

export function RunEnding({ thread, ending: { reason, error, budget, durationMs }, last }: Props) {
  const { useThread } = useContext(Watched);
  const readOnly = useReadOnly();
  // With a request open, answering it is the way to go on. The user's own command has nothing to go on with.
  const resumable = useThread(({ status, page }) => {
    const before = page.items.at(-2)?.body;
    const wasCommand = before?.type === "bisected" || (before?.type === "tool" && before.byUser && !before.setup);
    return last && !readOnly && status !== null && !isRunning(status.row) && !status.request && !wasCommand;
  });
  const model = useThread(({ status }) => status?.model ?? "");
  const resume = () => resumeThread(thread);
  const fix = error && fixFor(error, model);

  if (reason === "completed") return <p className="run-ending small">{t.transcript.completed(duration(durationMs))}</p>;
  if (budget) return <OverBudget thread={thread} stop={budget} resumable={resumable} />;
  if (reason === "noProgress") {
    return (
      <Notice tone="warning" text={t.transcript.noProgress} hint={t.transcript.noProgressHint}>
        {resumable && <Button onClick={resume}>{t.transcript.continue}</Button>}
      </Notice>
    );
  }
  if (reason === "blocked")
    return <Notice tone="warning" text={t.transcript.blocked} hint={t.transcript.blockedHint} />;
  if (reason === "checksFailed")
    return <Notice tone="error" text={t.transcript.checksFailed} hint={t.transcript.checksFailedHint} />;
  if (error?.code === "setup") {
    return (
      <ErrorNotice error={error}>
        {resumable && (
          <>
            <Button look="primary" onClick={resume}>
              {t.transcript.retrySetup}
            </Button>
            {!isRemote() && <Button onClick={() => attempt("skip_setup", { thread })}>{t.transcript.skipSetup}</Button>}
            {fix && <Button onClick={fix.open}>{fix.label}</Button>}
          </>
        )}
      </ErrorNotice>
    );
  }
  if (reason === "failed" || reason === "overBudget") {
    return (
      <Notice tone="error" text={error?.message ?? t.transcript.failed} hint={error?.hint}>
        {resumable && fix && <Button onClick={fix.open}>{fix.label}</Button>}
        {resumable && <Button onClick={resume}>{t.common.tryAgain}</Button>}
      </Notice>
    );
  }
  return (
    <div className="run-ending">
      <StateIcon state={reason} />
      {reason === "stopped" ? t.transcript.stopped(duration(durationMs)) : t.transcript.interrupted}
      {resumable && <Button onClick={resume}>{t.transcript.continue}</Button>}
    </div>
  );
}
