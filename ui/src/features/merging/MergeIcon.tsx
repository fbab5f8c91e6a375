import { type IconState, StateIcon } from "../../components/StateIcon";
import type { MergeState } from "../../generated/api";

const SHAPES: Record<MergeState, IconState> = {
  waiting: "waiting",
  building: "working",
  checking: "working",
  moving: "working",
  merged: "done",
  conflict: "failed",
  checksFailed: "failed",
  failed: "failed",
};

export function MergeIcon({ state }: { state: MergeState }) {
  return <StateIcon state={SHAPES[state]} />;
}
