import type { ThreadId } from "../generated/api";
import { openHiddenThread } from "./hiddenThread";
import { openThread } from "./navigation";
import { useOverview } from "./overview";

/** Opens a listed thread in the window, and a hidden one in its sheet. */
export function openAnyThread(thread: ThreadId): void {
  const row = useOverview.getState().threads.find(({ id }) => id === thread);
  if (row) openThread(row);
  else openHiddenThread(thread);
}
