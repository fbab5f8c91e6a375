import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useLayoutEffect } from "react";
import { create } from "zustand";
import { call } from "../bridge/call";
import { subscribe } from "../bridge/subscribe";
import type {
  ChangedFile,
  FileDiff,
  OfChangedFile,
  OfReview,
  Place,
  Review,
  ReviewScope,
  Version,
} from "../generated/api";
import { showTab } from "./layout";
import { useOverview } from "./overview";
import { chooseScope, noteGit, reviewKey, useScope } from "./reviewScope";
import { onceDrawn } from "./thread";

export type Changes = Extract<Review, { type: "changes" }>;

/** The last update of the scope on show. It is null until the first. */
export const useReview = create<{ key: string | null; review: Review | null }>(() => ({ key: null, review: null }));

let unsubscribe = () => {};
let watchers = 0;

/** Shows a scope in the Review tab. */
export function openReview(scope: ReviewScope): void {
  chooseScope(scope);
  showTab("review");
}

/** Starts anew, also where that scope is being watched already. */
export function watchAgain(of: OfReview): void {
  unsubscribe();
  const key = reviewKey(of);
  useReview.setState({ key, review: null });
  function show(review: Review) {
    useReview.setState({ review });
    if (review.type !== "failed") noteGit(of.place.workspace, review.type === "changes" && review.inRepository);
  }
  let end: (() => void) | undefined;
  const callOff = onceDrawn(of.place.thread, () => {
    end = subscribe("watch_review", of, show, (error) => show({ type: "failed", error }));
  });
  unsubscribe = () => (end ?? callOff)();
}

/** The changes in the scope on show. All who use it share one stream. */
export function useChanges(place: Place): [OfReview, Review | null] {
  const of = useScope(place);
  const key = reviewKey(of);
  const missing = useOverview(({ projects }) =>
    projects.some((own) => own.workspace === place.workspace && own.missing),
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: a folder that has come back needs a new watch
  useLayoutEffect(() => {
    watchers++;
    if (useReview.getState().key !== reviewKey(of)) watchAgain(of);
    return () => {
      if (--watchers > 0) return;
      unsubscribe();
      useReview.setState({ key: null, review: null });
    };
  }, [of, missing]);

  return [of, useReview((current) => (current.key === key ? current.review : null))];
}

export function useChangeCount(place: Place): number {
  const [, review] = useChanges(place);
  return review?.type === "changes" ? review.files.length + review.omittedFiles : 0;
}

/** A diff, and what it was made from. */
export interface LoadedDiff<Content = FileDiff> {
  source: OfChangedFile;
  version: Version;
  content: Content;
}

/** The last diff stays on screen until the new one is here. */
export function useFileDiff(review: OfReview, file: ChangedFile, ignoreWhitespace: boolean, enabled: boolean) {
  const source: OfChangedFile = { review, file: file.id, ignoreWhitespace };
  const { version } = file;
  return useQuery({
    queryKey: ["diff", reviewKey(review), file.id, version, ignoreWhitespace],
    queryFn: async (): Promise<LoadedDiff> => ({ source, version, content: await call("file_diff", source) }),
    enabled,
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
  });
}
