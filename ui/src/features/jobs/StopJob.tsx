import { CircleStop } from "lucide-react";
import { Button } from "../../components/Button";
import type { OfJob } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { showError } from "../../state/toasts";

/** Only the engine says that a job has stopped. Key it by the job. */
export function StopJob({ thread, job, label = t.jobs.stopJob(job) }: OfJob & { label?: string }) {
  const stop = useCommand("stop_job");
  return (
    <Button
      look="quiet"
      aria-label={label}
      aria-disabled={stop.isPending}
      onClick={() => stop.isPending || stop.mutateAsync({ thread, job }).catch(showError)}
    >
      <CircleStop />
      {stop.isPending ? t.jobs.stopping : t.jobs.stop}
    </Button>
  );
}
