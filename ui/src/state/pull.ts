import { create } from "zustand";
import { followOnce } from "../bridge/follow";
import type { ProviderId, PullProgress } from "../generated/api";
import { t } from "../messages";
import { refreshProviders } from "./models";
import { showError, showToast } from "./toasts";

interface Pull {
  name: string;
  progress: Exclude<PullProgress, { type: "done" }>;
}

/** The one download of a model. It goes on when the view that started it is closed. */
export const usePull = create<{ pull: Pull | null; watched: boolean }>(() => ({ pull: null, watched: false }));

let end = () => {};

export function startPull(provider: ProviderId, name: string): void {
  if (usePull.getState().pull?.progress.type === "working") return;

  async function receive(progress: PullProgress) {
    if (progress.type !== "working") end();
    if (progress.type === "failed" && !usePull.getState().watched) showError(progress.error);
    if (progress.type !== "done") return usePull.setState({ pull: { name, progress } });
    await refreshProviders();
    usePull.setState({ pull: null });
    showToast({ kind: "note", text: t.pull.done(name) });
  }

  void receive({ type: "working", status: t.pull.starting, completedBytes: 0, totalBytes: 0 });
  end = followOnce("pull_model", { model: `${provider}/${name}` }, receive, (error) =>
    receive({ type: "failed", error }),
  );
}

export function cancelPull(): void {
  end();
  usePull.setState({ pull: null });
}
