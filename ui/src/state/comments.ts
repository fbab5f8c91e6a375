import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import type { Comment, CommentId, LineRange, OfChangedFile, Version } from "../generated/api";
import type { LoadedDiff } from "./review";
import { reviewKey } from "./reviewScope";
import { keepAcrossRestarts, mapValues } from "./unsaved";

export const MOST_COMMENTED_LINES = 500;

/** A comment that is being written. */
export interface CommentDraft {
  lines: LineRange;
  /** The line that the form is under. It stays put while the range is typed. */
  under: number;
  /** The line that was picked first, from which a range extends. */
  origin: number;
  /** Of the file, when the lines were picked. */
  version: Version;
  text: string;
  wantsFocus: boolean;
}

/** These outlive their forms, which leave the page whenever they scroll out of view. */
const useDrafts = create<Record<string, CommentDraft | undefined>>(() => ({}));
export const useCommentEdits = create<Record<CommentId, string | undefined>>(() => ({}));

const keyOf = ({ review, file }: OfChangedFile) => reviewKey(review) + file;

export function loadCommentDrafts(): Promise<void> {
  return keepAcrossRestarts({ type: "comments" }, useDrafts, (all) =>
    mapValues(all, (draft) => draft && { ...draft, wantsFocus: false }),
  );
}

export function useCommentDraft(source: OfChangedFile): CommentDraft | undefined {
  return useDrafts((drafts) => drafts[keyOf(source)]);
}

/** Starts a comment on these lines, or moves the one that is being written. */
export function pickLines({ source, version }: LoadedDiff, picked: LineRange, extend = false): void {
  const draft = useDrafts.getState()[keyOf(source)];
  const origin = extend && draft?.lines.side === picked.side ? draft.origin : picked.first;
  const lines = { side: picked.side, first: Math.min(origin, picked.first), last: Math.max(origin, picked.last) };
  const text = draft?.text ?? "";
  useDrafts.setState({ [keyOf(source)]: { lines, under: lines.last, origin, version, text, wantsFocus: true } });
}

export function changeCommentDraft(source: OfChangedFile, part: Partial<CommentDraft>): void {
  const draft = useDrafts.getState()[keyOf(source)];
  if (draft) useDrafts.setState({ [keyOf(source)]: { ...draft, ...part } });
}

export function dropCommentDraft(source: OfChangedFile): void {
  useDrafts.setState({ [keyOf(source)]: undefined });
}

export function setCommentEdit(comment: CommentId, text: string | undefined): void {
  useCommentEdits.setState({ [comment]: text });
}

/** Where a file's comments are in this version of it. */
export function useCommentPlaces({ source, version }: LoadedDiff, comments: Comment[]) {
  return useQuery({
    queryKey: ["commentPlaces", source, version, comments.map(({ id }) => id)],
    queryFn: () => call("place_comments", source),
    enabled: comments.length > 0,
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 60_000,
  });
}
