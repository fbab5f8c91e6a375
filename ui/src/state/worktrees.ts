import { queryOptions } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import type { NewWorktree, ProjectId, Shown, WorktreeBases } from "../generated/api";
import { usePreferences } from "./preferences";
import { queryClient } from "./queries";

/** What the user has chosen for a worktree that is yet to be made. */
export interface WorktreeWish {
  /** It holds only in the project that it was chosen in. Null follows what is checked out. */
  base: { project: ProjectId; branch: Shown } | null;
  withChanges: boolean;
}

/** For the next new thread. It is never saved. */
export const useNextWorktree = create<WorktreeWish>(() => ({ base: null, withChanges: false }));

export function basesQuery(project: ProjectId) {
  return queryOptions({ queryKey: ["bases", project], queryFn: () => call("worktree_bases", { project }), gcTime: 0 });
}

/** What a wish comes to in a project. It is null where no worktree can be made. */
export function worktreeFor(project: ProjectId, wish: WorktreeWish, bases: WorktreeBases): NewWorktree | null {
  const { branches, current, changedFiles } = bases;
  if (branches.length === 0) return null;
  const chosen = wish.base?.project === project ? wish.base.branch : null;
  const base = branches.find((branch) => branch === chosen) ?? current ?? branches[0] ?? null;
  return { name: null, base, withChanges: wish.withChanges && changedFiles > 0 && base === current };
}

/** The one that the composer shows. Branches that cannot be read are an error, and never mean the checkout. */
export async function chosenWorktree(project: ProjectId): Promise<NewWorktree | undefined> {
  if (!usePreferences.getState().newWorktree) return undefined;
  const bases = await queryClient.ensureQueryData(basesQuery(project));
  return worktreeFor(project, useNextWorktree.getState(), bases) ?? undefined;
}

export const WORKTREE_USE = queryOptions({
  queryKey: ["worktreeUse"],
  queryFn: () => call("list_worktrees", null),
  gcTime: 0,
});

/** The disk is measured again only if a view shows its use. */
export function refreshWorktreeUse(): void {
  void queryClient.invalidateQueries({ queryKey: WORKTREE_USE.queryKey });
}
