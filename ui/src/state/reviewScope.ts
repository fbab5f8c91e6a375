import { useMemo } from "react";
import { create } from "zustand";
import type { OfReview, Place, ReviewScope, WorkspaceId } from "../generated/api";
import { usePreferences } from "./preferences";

interface Scopes {
  chosen: ReviewScope;
  /** A piece of history that is shown in place of the chosen scope, until the user goes back. */
  visited: ReviewScope | null;
  withoutGit: Record<WorkspaceId, boolean>;
}

const UNCOMMITTED: ReviewScope = { type: "uncommitted" };
const THREAD: ReviewScope = { type: "thread" };

export const THREAD_SCOPES = ["lastRun", "sinceReview", "thread"] as const;

const useScopes = create<Scopes>(() => ({ chosen: UNCOMMITTED, visited: null, withoutGit: {} }));

// A checkpoint, a commit or a base means nothing somewhere else.
usePreferences.subscribe((now, before) => {
  if (now.project !== before.project) useScopes.setState({ chosen: UNCOMMITTED, visited: null });
  else if (now.thread !== before.thread) leaveHistory();
});

export function isHistory({ type }: ReviewScope): boolean {
  return type === "checkpoints" || type === "commit";
}

export function chooseScope(scope: ReviewScope): void {
  useScopes.setState(isHistory(scope) ? { visited: scope } : { chosen: scope, visited: null });
}

export function leaveHistory(): void {
  useScopes.setState({ visited: null });
}

export function noteGit(workspace: WorkspaceId, present: boolean): void {
  const { withoutGit } = useScopes.getState();
  if (Boolean(withoutGit[workspace]) === present)
    useScopes.setState({ withoutGit: { ...withoutGit, [workspace]: !present } });
}

export function useHasGit(workspace: WorkspaceId): boolean {
  return useScopes(({ withoutGit }) => !withoutGit[workspace]);
}

/** The chosen scope, or the usual one where that cannot be shown. Its identity is stable. */
export function useScope({ workspace, thread }: Place): OfReview {
  const scope = useScopes(({ chosen, visited, withoutGit }) => {
    if (visited) return visited;
    if (THREAD_SCOPES.some((type) => type === chosen.type)) return thread ? chosen : UNCOMMITTED;
    return thread && withoutGit[workspace] ? THREAD : chosen;
  });
  return useMemo(() => ({ place: { workspace, thread }, scope }), [workspace, thread, scope]);
}

export function reviewKey({ place, scope }: OfReview): string {
  return JSON.stringify([place.workspace, place.thread, scope]);
}
