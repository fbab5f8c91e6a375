import type { CallStatus } from "../generated/api";
import { t } from "../messages";
import { type IconState, StateIcon } from "./StateIcon";

const ICONS: Record<CallStatus, IconState> = {
  waiting: "waiting",
  running: "working",
  succeeded: "done",
  failed: "failed",
  denied: "refused",
  unanswered: "unanswered",
  skipped: "refused",
  stopped: "stopped",
  unknown: "unknown",
};

export function CallIcon({ status }: { status: CallStatus }) {
  return <StateIcon state={ICONS[status]} label={t.transcript.status[status]} />;
}
