import { create } from "zustand";
import type { ContestId } from "../generated/api";
import { closeHiddenThread } from "./hiddenThread";
import { uncoverThread } from "./layout";
import { setPreferences, usePreferences } from "./preferences";

interface AgentsView {
  /** The attempts that are shown side by side, in place of the lists. */
  comparing: ContestId | null;
  /** The merge queue is to be brought into view, once it is drawn. */
  queueWanted: boolean;
}

export const useAgentsView = create<AgentsView>(() => ({ comparing: null, queueWanted: false }));

export function useAgentsOpen(): boolean {
  return usePreferences((preferences) => preferences.agentsOpen);
}

export function openAgents(): void {
  useAgentsView.setState({ comparing: null, queueWanted: false });
  setPreferences({ agentsOpen: true });
  closeHiddenThread();
  uncoverThread();
}

export function toggleAgents(): void {
  if (usePreferences.getState().agentsOpen) setPreferences({ agentsOpen: false });
  else openAgents();
}

export function openMergeQueue(): void {
  openAgents();
  useAgentsView.setState({ queueWanted: true });
}

export function compare(contest: ContestId | null): void {
  useAgentsView.setState({ comparing: contest });
}
