import { useNow } from "../../components/useNow";
import { t } from "../../messages";
import { duration, elapsed } from "../../text/quantities";

export function Countdown({ until }: { until: number }) {
  const left = Math.ceil((until - useNow(500)) / 1000) * 1000;
  if (left <= 0) return null;
  return (
    <span className="dim small" role="timer" title={t.requests.timesOutHint}>
      {t.requests.timesOut(left < 60_000 ? elapsed(left) : duration(left))}
    </span>
  );
}
