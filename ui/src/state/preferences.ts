import { create } from "zustand";
import { call } from "../bridge/call";
import type { Preferences } from "../generated/api";
import { attempt, showError } from "./toasts";

export const usePreferences = create<Preferences>(() => ({
  theme: "system",
  zoom: null,
  thread: null,
  project: null,
  agentsOpen: false,
  notificationsOff: false,
  newWorktree: false,
  keepCommits: false,
  sidebarHidden: false,
  paneHidden: false,
  paneWidth: null,
  drawerHeight: null,
  splitDiffs: false,
  ignoreWhitespace: false,
  fileTreeHidden: false,
}));

let saving: Promise<unknown> = Promise.resolve();

/** The window works with the defaults if the saved ones cannot be read. */
export async function loadPreferences(): Promise<void> {
  await call("load_preferences", null).then((saved) => usePreferences.setState(saved), showError);
}

export async function preferencesSaved(): Promise<void> {
  await saving;
}

export function setPreferences(change: Partial<Preferences>): void {
  usePreferences.setState(change);
  // One at a time, so that an older save cannot land last.
  saving = saving.then(() => attempt("save_preferences", usePreferences.getState()));
}
