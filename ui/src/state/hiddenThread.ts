import type { ThreadId } from "../generated/api";
import { createThreadWatch } from "./threadWatch";

/** The thread in the sheet: a subagent, or a merge's checks. It is no dialog's state, as dialogs open over it. */
export const hiddenThreadWatch = createThreadWatch();

export function useHiddenThread(): ThreadId | null {
  return hiddenThreadWatch.useThread(({ id }) => id);
}

export function openHiddenThread(thread: ThreadId): void {
  hiddenThreadWatch.watchThread(thread);
}

export function closeHiddenThread(): void {
  hiddenThreadWatch.watchThread(null);
}
