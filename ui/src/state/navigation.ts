import { call } from "../bridge/call";
import type { Overview, Preferences, Project, ProjectId, ThreadId, ThreadRow } from "../generated/api";
import { focusComposer } from "./focus";
import { closeHiddenThread } from "./hiddenThread";
import { uncoverThread } from "./layout";
import { listedThreads, useOverview } from "./overview";
import { setPreferences, usePreferences } from "./preferences";
import { showError } from "./toasts";

/** What the window shows: a thread, or else a new thread in the project. */
export interface Place {
  project: Project;
  thread: ThreadId | null;
}

function placeOf({ projects }: Overview, wanted: Pick<Preferences, "project" | "thread">): Place | undefined {
  const project = projects.find(({ id }) => id === wanted.project);
  if (project) return { project, thread: wanted.thread };
  return projects[0] && { project: projects[0], thread: null };
}

export function currentPlace(): Place | undefined {
  return placeOf(useOverview.getState(), usePreferences.getState());
}

export function usePlace(): Place | undefined {
  return placeOf(useOverview(), usePreferences());
}

export function openThread({ id, project }: Pick<ThreadRow, "id" | "project">): void {
  go(project, id);
}

export function openNewThread(project: ProjectId | undefined = currentPlace()?.project.id): void {
  if (project) go(project, null);
}

function go(project: ProjectId, thread: ThreadId | null): void {
  setPreferences({ project, thread, agentsOpen: false });
  closeHiddenThread();
  uncoverThread();
  focusComposer();
}

/** Opens the next wanted thread in the sidebar's order, going round at the end. */
export function stepThread(direction: 1 | -1, wanted: (row: ThreadRow) => boolean = () => true): void {
  const rows = listedThreads(useOverview.getState());
  if (direction < 0) rows.reverse();
  const open = currentPlace()?.thread;
  const after = rows.findIndex(({ id }) => id === open) + 1;
  const next = [...rows.slice(after), ...rows.slice(0, after)].find(wanted);
  if (next) openThread(next);
}

export function openNextNeedingYou(): void {
  stepThread(1, (row) => row.state === "needsInput");
}

export function pickFolder(): Promise<void> {
  return call("pick_folder", null).then((project) => {
    if (project) openNewThread(project);
  }, showError);
}
