import { AppWindow, SquareTerminal } from "lucide-react";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import { useNow } from "../../components/useNow";
import type { Job, Place, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { placeKey, showJobs, useDrawer } from "../../state/drawer";
import { useLatest } from "../../state/latest";
import { showPort } from "../../state/preview";
import { ago } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { JobOutput } from "./JobOutput";
import { MonitorRow } from "./MonitorRow";
import { StopJob } from "./StopJob";
import { describeJob, iconOf } from "./standing";
import "./jobs.css";

export function JobsTab({ place }: { place: Place }) {
  const { thread } = place;
  const { update, error, retry } = useLatest("watch_jobs", thread === null ? null : { thread });
  const chosen = useDrawer(({ jobs }) => jobs[placeKey(place)]);
  if (error) return <Failed title={t.jobs.failed} error={error} onRetry={retry} />;
  if (thread && !update) return <Loading />;
  if (!thread || !update || update.jobs.length + update.monitors.length === 0)
    return <Empty icon={SquareTerminal} title={t.jobs.none} hint={t.jobs.noneHint} />;

  const { jobs, monitors } = update;
  const open = jobs.find(({ number }) => number === chosen) ?? jobs[0];
  return (
    <div className="jobs">
      <div className="jobs-list">
        <ul aria-label={t.jobs.title}>
          {jobs.map((job) => (
            <JobRow key={job.number} job={job} open={job === open} />
          ))}
        </ul>
        {monitors.length > 0 && (
          <>
            <h3 className="dim small">{t.jobs.monitors}</h3>
            <ul aria-label={t.jobs.monitors}>
              {monitors.map((monitor) => (
                <MonitorRow key={monitor.number} thread={thread} monitor={monitor} />
              ))}
            </ul>
          </>
        )}
      </div>
      {open && <JobDetail key={open.number} thread={thread} job={open} />}
    </div>
  );
}

function JobRow({ job, open }: { job: Job; open: boolean }) {
  const { number, command, description, ports } = job;
  return (
    <li>
      <button
        type="button"
        className="job-row"
        aria-current={open}
        title={spellOut(command)}
        onClick={() => showJobs(number)}
      >
        <StateIcon state={iconOf(job)} />
        <div className="spacer truncate">
          <span className={description ? undefined : "mono"}>
            <ShownText text={description ?? command} />
          </span>{" "}
          <div className="dim small truncate">
            {[t.jobs.name(number), describeJob(job), ...ports.map(t.jobs.port)].join(" · ")}
          </div>
        </div>
      </button>
    </li>
  );
}

function JobDetail({ thread, job }: { thread: ThreadId; job: Job }) {
  const { number, command, state, startedAt, confinement, ports, isLaunch, isElsewhere } = job;
  const running = state.type === "running";
  const facts = [
    (isLaunch ? t.jobs.launched : t.jobs.started)(ago(useNow() - startedAt)),
    t.protection.confinement[confinement],
  ];
  return (
    <section className="job-detail" aria-label={t.jobs.name(number)}>
      <div className="job-head">
        <div className="job-facts truncate" title={spellOut(command)}>
          <code>
            <ShownText text={command} />
          </code>
          <div className="dim small truncate">{facts.join(" · ")}</div>
        </div>
        {running &&
          !isElsewhere &&
          ports.map((port) => (
            <Button
              key={port}
              look="quiet"
              aria-label={t.jobs.preview(port)}
              title={t.jobs.preview(port)}
              onClick={() => showPort(thread, port)}
            >
              <AppWindow />
              {port}
            </Button>
          ))}
        {running && <StopJob thread={thread} job={number} />}
      </div>
      <JobOutput thread={thread} job={job} />
    </section>
  );
}
