import type { Shown, ThreadRow } from "../generated/api";
import { t } from "../messages";

/** One line on what a thread is doing, or on how it ended. */
export function describeActivity({ activity, state }: ThreadRow): Shown {
  return activity ? t.sidebar.activity[activity.kind](activity.subject) : t.sidebar.state[state];
}
