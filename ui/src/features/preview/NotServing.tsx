import { useQuery } from "@tanstack/react-query";
import { AppWindow, Hourglass, Unplug } from "lucide-react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { ShownText } from "../../components/ShownText";
import type { Job, Preview, Server, ThreadId, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { choosePort } from "../../state/preview";
import { JobOutput } from "../jobs/JobOutput";
import { StopJob } from "../jobs/StopJob";
import { describeJob } from "../jobs/standing";
import { Recipes } from "./Recipes";

export function NoThread({ workspace }: { workspace: WorkspaceId }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["recipes", workspace],
    queryFn: () => call("list_recipes", { workspace }),
    gcTime: 0,
  });
  if (error) return <Failed title={t.preview.failed} error={error} onRetry={() => refetch()} />;
  if (!data) return <Loading />;
  return (
    <Empty icon={AppWindow} title={t.preview.idle} hint={t.preview.noThreadHint}>
      <Recipes thread={null} recipes={data} />
    </Empty>
  );
}

interface Props {
  thread: ThreadId;
  preview: Preview;
  exited: Server | undefined;
  /** The servers that are still running. */
  others: Server[];
}

/** Why there is no page, and the ways to start one. */
export function NotServing({ thread, preview: { launch, recipes }, exited, others }: Props) {
  const launchIsLatest = launch !== null && launch.number > (exited?.job.number ?? 0);
  if (launchIsLatest && launch.state.type === "running") {
    return (
      <Empty icon={Hourglass} title={t.preview.starting}>
        <JobCard thread={thread} job={launch} />
      </Empty>
    );
  }
  const ways = (
    <>
      <Recipes thread={thread} recipes={recipes} />
      {others.map(({ port }) => (
        <Button key={port} onClick={() => choosePort(thread, port)}>
          {t.jobs.preview(port)}
        </Button>
      ))}
    </>
  );
  if (launchIsLatest) {
    return (
      <Empty icon={Unplug} title={t.preview.launchEnded} hint={describeJob(launch)}>
        <JobCard thread={thread} job={launch} />
        {ways}
      </Empty>
    );
  }
  if (exited) {
    return (
      <Empty icon={Unplug} title={t.preview.exited} hint={t.preview.exitedHint(exited.port, describeJob(exited.job))}>
        <JobCard thread={thread} job={exited.job} />
        {ways}
      </Empty>
    );
  }
  return (
    <Empty icon={AppWindow} title={t.preview.idle} hint={t.preview.idleHint}>
      {ways}
    </Empty>
  );
}

function JobCard({ thread, job }: { thread: ThreadId; job: Job }) {
  return (
    <div className="preview-job">
      <div className="beside">
        <code className="spacer truncate">
          <ShownText text={job.command} />
        </code>
        {job.state.type === "running" && <StopJob key={job.number} thread={thread} job={job.number} />}
      </div>
      <JobOutput thread={thread} job={job} />
    </div>
  );
}
