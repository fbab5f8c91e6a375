import { create } from "zustand";
import type { Overview, ProjectId, Shown, ThreadRow, ThreadState } from "../generated/api";

export const useOverview = create<Overview>(() => ({ projects: [], threads: [], launch: null }));

export function isRunning(state: ThreadState): boolean {
  return state === "working" || state === "needsInput";
}

/** The threads in the sidebar, in its order. */
export function listedThreads({ projects, threads }: Overview): ThreadRow[] {
  return projects.flatMap(({ id }) => threads.filter((thread) => thread.project === id && !thread.archived));
}

export function useNeedsYouCount(): number {
  return useOverview(({ threads }) => threads.filter((row) => row.state === "needsInput" && !row.archived).length);
}

export function useProjectName(project: ProjectId): Shown {
  return useOverview(({ projects }) => projects.find(({ id }) => id === project)?.name ?? "");
}
