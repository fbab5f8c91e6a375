import type { ThreadId } from "../generated/api";
import { openAnyThread } from "./anyThread";
import { showTab } from "./layout";
import { currentPlace } from "./navigation";

/** Opens a thread with its Plan tab. */
export function openPlan(thread: ThreadId): void {
  if (currentPlace()?.thread !== thread) openAnyThread(thread);
  showTab("plan");
}
