import { type ReactNode, useCallback } from "react";
import type { PickLine } from "../../components/code/DiffLineView";
import type { LineNotes } from "../../components/code/HunkBody";
import type { Comment, DiffSide, Hunk } from "../../generated/api";
import { pickLines, useCommentDraft, useCommentPlaces } from "../../state/comments";
import type { LoadedDiff } from "../../state/review";
import { CommentView } from "./CommentView";
import { NewComment } from "./NewComment";
import { endOf } from "./useGaps";

/** Puts a file's comments under their lines. Those whose lines are not among `shown` come back as `elsewhere`. */
export function useLineNotes(
  loaded: LoadedDiff,
  comments: Comment[],
  shown: Hunk[],
): { notes?: LineNotes; elsewhere?: ReactNode } {
  const { thread } = loaded.source.review.place;
  const draft = useCommentDraft(loaded.source);
  const { data: places, isError } = useCommentPlaces(loaded, comments);
  const onPick = useCallback<PickLine>(
    (side, line, extend) => pickLines(loaded, { side, first: line, last: line }, extend),
    [loaded],
  );
  if (!thread) return {};

  const placed = comments.flatMap((comment) => {
    const place = places?.find((own) => own.comment === comment.id);
    return place || isError ? [{ comment, lines: place?.lines }] : [];
  });
  const ranges = [draft?.lines, ...placed.map(({ lines }) => lines)];
  const isShown = (side: DiffSide, line: number) =>
    shown.some((hunk) => line >= (side === "old" ? hunk.oldStart : hunk.newStart) && line < endOf(hunk, side));

  function draw(isHere: (side: DiffSide, line: number) => boolean, inPlace: boolean, thread: string) {
    const here = placed.filter(({ lines }) => (lines ? isHere(lines.side, lines.last) : !inPlace));
    const writing = draft && isHere(draft.lines.side, draft.under);
    if (here.length === 0 && !writing) return null;
    return (
      <div className="line-notes">
        {here.map(({ comment, lines }) => (
          <CommentView key={comment.id} thread={thread} comment={comment} lines={lines} quoted={!inPlace} />
        ))}
        {writing && <NewComment loaded={loaded} draft={draft} />}
      </div>
    );
  }

  return {
    notes: {
      onPick,
      isMarked: (side, line) =>
        ranges.some((range) => range?.side === side && range.first <= line && line <= range.last),
      under: (side, line) => draw((ownSide, own) => ownSide === side && own === line, true, thread),
    },
    elsewhere: draw((side, line) => !isShown(side, line), false, thread),
  };
}
