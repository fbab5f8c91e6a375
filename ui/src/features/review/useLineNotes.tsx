import { type ReactNode, useCallback, useContext } from "react";
import type { PickLine } from "../../components/code/DiffLineView";
import type { LineNotes } from "../../components/code/HunkBody";
import { lazy, Suspense } from "../../components/lazy";
import type { Comment, DiffSide, Hunk } from "../../generated/api";
import { pickLines, useCommentDraft, useCommentPlaces } from "../../state/comments";
import type { LoadedDiff } from "../../state/review";
import { CommentView } from "./CommentView";
import { FindingsInDiff, isOpen } from "./findings/inDiff";
import { NewComment } from "./NewComment";
import { endOf } from "./useGaps";

const FindingView = lazy(() => import("./findings/FindingView"));

/** Puts a file's findings and comments under their lines. Those whose lines are not among `shown` come back as `elsewhere`. */
export function useLineNotes(
  loaded: LoadedDiff,
  comments: Comment[],
  shown: Hunk[],
): { notes?: LineNotes; elsewhere?: ReactNode } {
  const { thread } = loaded.source.review.place;
  const findings = useContext(FindingsInDiff).filter(({ file }) => file === loaded.source.file);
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
  const ranges = [
    draft?.lines,
    ...placed.map(({ lines }) => lines),
    ...findings.filter(isOpen).map(({ lines }) => lines),
  ];
  const isShown = (side: DiffSide, line: number) =>
    shown.some((hunk) => line >= (side === "old" ? hunk.oldStart : hunk.newStart) && line < endOf(hunk, side));

  function draw(isHere: (side: DiffSide, line: number) => boolean, inPlace: boolean, thread: string) {
    const here = placed.filter(({ lines }) => (lines ? isHere(lines.side, lines.last) : !inPlace));
    const writing = draft && isHere(draft.lines.side, draft.under);
    const found = findings.filter(({ lines }) => lines && isHere(lines.side, lines.last));
    if (here.length + found.length === 0 && !writing) return null;
    return (
      <div className="line-notes">
        {found.map((finding) => (
          <Suspense key={finding.id}>
            <FindingView thread={thread} finding={finding} quoted={!inPlace} />
          </Suspense>
        ))}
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
