import { create } from "zustand";
import type { Overview, ProjectId, Shown, ThreadRow } from "../generated/api";
import { keepUnchanged } from "./unchanged";

export const useOverview = create<Overview>(() => ({ projects: [], threads: [], partial: false, launch: null }));

export function updateOverview(update: Overview): void {
  useOverview.setState((old) => {
    const changed = new Map(update.threads.map((row) => [row.id, row]));
    const threads = update.partial
      ? old.threads.map((row) => changed.get(row.id) ?? row)
      : keepUnchanged(old.threads, update.threads, ({ id }) => id);
    return { ...update, threads, partial: false };
  });
}

/** A plan waits for the user after its run has ended. Any other request holds its run up. */
export function isRunning({ state, activity }: ThreadRow): boolean {
  return state === "working" || (state === "needsInput" && activity?.kind !== "hasPlan");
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
