import { CheckIcon } from "../../components/CheckIcon";
import type { CheckStatus, PullCheckState, PullState } from "../../generated/api";
import { github } from "../../messages/lazy";

const TONES: Partial<Record<PullState, string>> = { open: "passed", merged: "accent", closed: "danger" };
const SHAPES: Record<PullCheckState, CheckStatus> = {
  failed: "failed",
  pending: "stale",
  passed: "passed",
  skipped: "notRun",
};

/** From the one that matters most. */
export const CHECK_STATES = Object.keys(SHAPES) as PullCheckState[];

export function PullStateTag({ state }: { state: PullState }) {
  return (
    <span className="tag" data-tone={TONES[state]}>
      {github.pull.state[state]}
    </span>
  );
}

export function PullCheckIcon({ state }: { state: PullCheckState }) {
  return <CheckIcon status={SHAPES[state]} />;
}
