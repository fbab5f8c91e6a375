import { create } from "zustand";
import { call } from "../bridge/call";
import type { CheckpointId, Place, Timeline } from "../generated/api";
import { t } from "../messages";
import { showTab } from "./layout";
import { currentPlace } from "./navigation";
import { useOverview } from "./overview";
import { sharedWatch, useWatch } from "./sharedWatch";
import { showToast } from "./toasts";

const watch = sharedWatch("watch_timeline", (error) => ({ checkpoints: [], omitted: 0, error }));

export const rewatchTimeline = watch.restart;

/** Null until the first update. */
export function useTimeline(place: Place): Timeline | null {
  return useWatch(watch, place);
}

/** The checkpoint that the timeline is to go to. Its row clears it on arrival. */
export const useSoughtCheckpoint = create<{ id: CheckpointId | null }>(() => ({ id: null }));

export function showCheckpoint(id: CheckpointId): void {
  useSoughtCheckpoint.setState({ id });
  showTab("timeline");
}

/** Saves one for the open thread or project, and says so, as the timeline may be out of sight. */
export async function saveCheckpoint(title: string): Promise<void> {
  const open = currentPlace();
  if (!open) return;
  const row = useOverview.getState().threads.find(({ id }) => id === open.thread);
  const place = { workspace: row?.workspace ?? open.project.workspace, thread: open.thread };
  await call("save_checkpoint", { place, title: title || t.timeline.untitled });
  showToast({
    kind: "note",
    text: t.timeline.saved,
    action: { label: t.timeline.show, run: () => showTab("timeline") },
  });
}
