import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import { subscribe } from "../bridge/subscribe";
import type { ChangedFile, Review, WorkspaceId } from "../generated/api";

/** The open workspace's changes. They are null until the first update. */
export const useReview = create<{ review: Review | null }>(() => ({ review: null }));

let unsubscribe = () => {};

export function watchReview(workspace: WorkspaceId | null): void {
  unsubscribe();
  const show = (review: Review | null) => useReview.setState({ review });
  show(null);
  if (workspace)
    unsubscribe = subscribe("watch_review", { workspace }, show, (error) => show({ type: "failed", error }));
}

/** The last version's diff stays on screen until the new one is here. */
export function useFileDiff(workspace: WorkspaceId, { id, version }: ChangedFile) {
  return useQuery({
    queryKey: ["diff", workspace, id, version],
    queryFn: () => call("file_diff", { workspace, file: id }),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
  });
}

export function useFileText(workspace: WorkspaceId, path: string) {
  return useQuery({
    queryKey: ["file", workspace, path],
    queryFn: () => call("read_file", { workspace, path }),
    gcTime: 0,
  });
}
