import { CircleStop, Radar } from "lucide-react";
import { IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import { useNow } from "../../components/useNow";
import type { Monitor, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { attempt } from "../../state/toasts";
import { elapsed } from "../../text/quantities";
import { spellOut } from "../../text/spans";

export function MonitorRow({ thread, monitor }: { thread: ThreadId; monitor: Monitor }) {
  const left = monitor.expiresAt - useNow(1000);
  const text = describe(monitor);
  return (
    <li className="job-row monitor-row" title={spellOut(text)}>
      <Radar />
      <div className="spacer truncate">
        <ShownText text={text} />
        <div className="dim small">{t.jobs.left(elapsed(left))}</div>
      </div>
      <IconButton
        icon={CircleStop}
        label={t.jobs.stopMonitor(monitor.number)}
        onClick={() => attempt("stop_monitor", { thread, monitor: monitor.number })}
      />
    </li>
  );
}

function describe({ job, url, pattern }: Monitor): Shown {
  if (job === null) return t.jobs.onMessage(url ?? "", pattern);
  return pattern === null ? t.jobs.onEnd(job) : t.jobs.onLine(job, pattern);
}
