import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { StateIcon } from "../../components/StateIcon";
import type { ItemBody, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { openSettings } from "../../state/dialogs";
import { isFixedInSettings } from "../../state/models";
import { isRunning } from "../../state/overview";
import { useThread } from "../../state/thread";
import { attempt } from "../../state/toasts";
import { duration } from "../../text/quantities";

interface Props {
  thread: ThreadId;
  ending: Extract<ItemBody, { type: "runEnded" }>;
  last: boolean;
}

export function RunEnding({ thread, ending: { reason, error, durationMs }, last }: Props) {
  // With a request open, answering it is the way to go on.
  const resumable = useThread(
    ({ status }) => last && status !== null && !isRunning(status.row.state) && !status.request,
  );
  const resume = () => attempt("resume_thread", { thread });

  if (reason === "completed") return <p className="run-ending small">{t.transcript.completed(duration(durationMs))}</p>;
  if (reason === "failed") {
    return (
      <Notice tone="error" text={error?.message ?? t.transcript.failed} hint={error?.hint}>
        {resumable && error && isFixedInSettings(error) && (
          <Button onClick={openSettings}>{t.common.openSettings}</Button>
        )}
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
