import { Fragment, memo } from "react";
import { digitsOf } from "../../components/code/gutter";
import { positioned } from "../../components/positioned";
import type { ChangedFile, Comment, FileDiff } from "../../generated/api";
import { languageOfPath } from "../../highlight/languages";
import { t } from "../../messages";
import { usePreferences } from "../../state/preferences";
import type { LoadedDiff } from "../../state/review";
import { GapView } from "./GapView";
import { ReviewHunk } from "./ReviewHunk";
import { endOf, useGaps } from "./useGaps";
import { useLineNotes } from "./useLineNotes";

interface Props {
  file: ChangedFile;
  loaded: LoadedDiff;
  text: Extract<FileDiff, { type: "text" }>;
  comments: Comment[];
  eagerLines: number;
}

/** `eagerLines` counts only for lines that are new, so a file that scrolls into view is not drawn again. */
function drawsTheSame(old: Props, next: Props): boolean {
  return (
    old.file === next.file && old.loaded === next.loaded && old.text === next.text && old.comments === next.comments
  );
}

export const TextDiff = memo(function TextDiff({
  file,
  loaded,
  text: { diff, facts, newLines },
  comments,
  eagerLines,
}: Props) {
  // A file with one side only would waste half the width.
  const split =
    usePreferences((preferences) => preferences.splitDiffs) && file.change !== "added" && file.change !== "deleted";
  const gaps = useGaps(loaded, diff, newLines);
  const revealed = gaps.flatMap(({ top, bottom }) => [top ?? [], bottom ?? []].flat());
  const { notes, elsewhere } = useLineNotes(loaded, comments, [...diff.hunks, ...revealed]);
  const drawing = { language: languageOfPath(file.path), split, notes };
  const last = diff.hunks.at(-1);

  let lines = 0;
  return (
    <div
      className="code"
      data-digits={digitsOf(Math.max(newLines, last ? Math.max(endOf(last, "old"), endOf(last, "new")) : 0))}
    >
      {elsewhere}
      {positioned(gaps).map(([position, gap]) => {
        const hunk = diff.hunks[position];
        const linesBefore = lines;
        lines += hunk?.lines.length ?? 0;
        return (
          <Fragment key={position}>
            <GapView gap={gap} first={position === 0} last={!hunk} {...drawing} />
            {hunk && (
              <ReviewHunk
                file={file}
                loaded={loaded}
                hunk={hunk}
                facts={facts[position]}
                eagerLines={Math.max(0, eagerLines - linesBefore)}
                {...drawing}
              />
            )}
          </Fragment>
        );
      })}
      {diff.omittedLines > 0 && <p className="code-note">{t.diff.omitted(diff.omittedLines)}</p>}
    </div>
  );
}, drawsTheSame);
