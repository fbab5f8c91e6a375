import type { IconState } from "../../components/StateIcon";
import type { Job } from "../../generated/api";
import { t } from "../../messages";
import { endOf } from "../../text/commandEnd";

export function describeJob({ state }: Job): string {
  return (state.type === "ended" && endOf(state.end)) || t.jobs.state[state.type];
}

export function iconOf({ state }: Job): IconState {
  if (state.type === "running") return "working";
  if (!state.end) return "unknown";
  if (state.end.type === "stopped") return "stopped";
  return state.end.type === "exited" && state.end.code === 0 ? "done" : "failed";
}
