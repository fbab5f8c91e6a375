import { CircleCheck, CircleDashed, CircleX, Clock } from "lucide-react";
import type { CheckStatus } from "../generated/api";

const ICONS = { passed: CircleCheck, failed: CircleX, stale: Clock, notRun: CircleDashed };

/** Each status has a shape of its own. Without a label it is only a decoration. */
export function CheckIcon({ status, label }: { status: CheckStatus; label?: string }) {
  const Icon = ICONS[status];
  return (
    <span className="check-icon" data-status={status} role="img" aria-label={label} aria-hidden={!label} title={label}>
      <Icon />
    </span>
  );
}
