import { Button } from "../../components/Button";
import { Output } from "../../components/code/Output";
import { ErrorNotice } from "../../components/Notice";
import type { Job, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useLatest } from "../../state/latest";

export function JobOutput({ thread, job: { number, state, isElsewhere } }: { thread: ThreadId; job: Job }) {
  const running = state.type === "running";
  const withheld = isElsewhere && running;
  const { update, error, retry } = useLatest("watch_job_output", withheld ? null : { thread, job: number });
  if (withheld) return <p className="code-note">{t.jobs.elsewhere}</p>;
  if (error) {
    return (
      <ErrorNotice error={error}>
        <Button onClick={retry}>{t.common.tryAgain}</Button>
      </ErrorNotice>
    );
  }
  if (update === null) return null;
  if (update.trim() === "") return <p className="code-note">{running ? t.jobs.noOutput : t.transcript.noOutput}</p>;
  return <Output text={update} label={t.jobs.outputOf(number)} />;
}
