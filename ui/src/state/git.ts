import type { GitState, WorkspaceId } from "../generated/api";
import { sharedWatch, useWatch } from "./sharedWatch";

export type Repository = Extract<GitState, { type: "repository" }>;

const watch = sharedWatch("watch_git", (error) => ({ type: "failed", error }));

export const rewatchGit = watch.restart;

/** Null until the first update. */
export function useGitState(workspace: WorkspaceId): GitState | null {
  return useWatch(watch, { workspace });
}
