import { create } from "zustand";
import type { FirstAnswers } from "../bridge/firstAnswers";
import { subscribe } from "../bridge/subscribe";
import { isRemote } from "../bridge/transport";
import type { ApiError, Overview, ThreadId } from "../generated/api";
import { openAgents } from "./agentsView";
import { loadCommentDrafts } from "./comments";
import { loadEdits } from "./fileEdits";
import { loadSetup, useSetup } from "./models";
import { openNewThread, openThread } from "./navigation";
import { updateOverview, useOverview } from "./overview";
import { loadPreferences, usePreferences } from "./preferences";
import { showError } from "./toasts";

type Startup = { type: "loading" } | { type: "ready" } | { type: "failed"; error: ApiError };

export const useStartup = create<Startup>(() => ({ type: "loading" }));

let stopWatching = () => {};
let handledLaunch: number | undefined;

/** Loads what the first frame needs, all at once, and then follows the overview. */
export function start(): void {
  useStartup.setState({ type: "loading" }, true);
  Promise.all([follow(), loadPreferences(), loadSetup()]).then(becomeReady, fail);
}

/** The same, but ready at once. */
export function startFrom({ preferences, setup, overview }: FirstAnswers): void {
  usePreferences.setState(preferences);
  useSetup.setState(setup);
  updateOverview(overview);
  becomeReady();
  void follow();
}

/** Follows the overview and the stored drafts. Resolves with the first overview. */
function follow(): Promise<void> {
  stopWatching();
  return new Promise((arrived) => {
    const receive = (overview: Overview) => {
      updateOverview(overview);
      if (useStartup.getState().type === "ready") followLaunch();
      arrived();
    };
    stopWatching = subscribe("watch_overview", null, receive, fail);
    void loadEdits();
    void loadCommentDrafts();
  });
}

function becomeReady(): void {
  reopenSavedThread();
  followLaunch();
  useStartup.setState({ type: "ready" }, true);
}

function fail(error: ApiError): void {
  useStartup.setState({ type: "failed", error }, true);
}

function reopenSavedThread(): void {
  const saved = usePreferences.getState().thread;
  const row = useOverview.getState().threads.find(({ id }) => id === saved);
  usePreferences.setState(row ? { project: row.project } : { thread: null });
}

function followLaunch(): void {
  const { launch } = useOverview.getState();
  // A launch is meant for the window on the computer.
  if (isRemote() || !launch || launch.serial === handledLaunch) return;
  handledLaunch = launch.serial;
  if (launch.thread) openNotified(launch.thread);
  else if (launch.project) openNewThread(launch.project);
  if (launch.error) showError(launch.error);
}

/** A hidden thread has no row to open, but what it asks is in the inbox. */
function openNotified(thread: ThreadId): void {
  const row = useOverview.getState().threads.find(({ id }) => id === thread);
  if (row) openThread(row);
  else openAgents();
}
