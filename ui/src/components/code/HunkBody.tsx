import { Fragment, type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { DiffSide, Hunk } from "../../generated/api";
import type { Language } from "../../highlight/languages";
import { useTokens } from "../../highlight/useTokens";
import { Chunks } from "./Chunks";
import { DiffLineView, type PickLine } from "./DiffLineView";
import { type Line, layOut } from "./hunkLines";

/** What a review adds to the lines of a diff. */
export interface LineNotes {
  onPick: PickLine;
  isMarked: (side: DiffSide, number: number) => boolean;
  under: (side: DiffSide, number: number) => ReactNode;
}

export interface HunkBodyProps {
  hunk: Hunk;
  language: Language | undefined;
  split: boolean;
  /** How many of its lines are drawn in the first frame. The rest wait until they are near the view. */
  eagerLines: number;
  notes?: LineNotes;
}

export function HunkBody({ hunk, language, split, eagerLines, notes }: HunkBodyProps) {
  const { lines, pairs } = useMemo(() => layOut(hunk), [hunk]);
  const [seen, setSeen] = useState(eagerLines > 0);
  const [oldCode, newCode] = useMemo(() => (seen ? sides(lines) : ["", ""]), [lines, seen]);
  // Colours can wait for a frame that scrolling does not need.
  const oldTokens = useDeferredValue(useTokens(oldCode, language));
  const newTokens = useDeferredValue(useTokens(newCode, language));

  const numberOf = (line: Line, side: DiffSide) => (side === "old" ? hunk.oldStart : hunk.newStart) + (line[side] ?? 0);
  const under = (line: Line | undefined, side: DiffSide) =>
    line?.[side] !== undefined && notes?.under(side, numberOf(line, side));

  function draw(line: Line, side: DiffSide) {
    const number = numberOf(line, side);
    const tokens = line.new === undefined ? oldTokens[line.old ?? 0] : newTokens[line.new];
    const marked = notes?.isMarked(side, number);
    return (
      <DiffLineView line={line} side={side} number={number} tokens={tokens} marked={marked} onPick={notes?.onPick} />
    );
  }

  const chunks = { isEager: (row: number) => row < eagerLines, onNear: () => setSeen(true) };
  return split ? (
    <Chunks key="split" rows={pairs} {...chunks}>
      {([old, next], position) => (
        <Fragment key={position}>
          <div className="code-pair">
            {old ? draw(old, "old") : <div className="code-gap" />}
            {next ? draw(next, "new") : <div className="code-gap" />}
          </div>
          {under(old, "old")}
          {under(next, "new")}
        </Fragment>
      )}
    </Chunks>
  ) : (
    <Chunks key="unified" rows={lines} {...chunks}>
      {(line, position) => (
        <Fragment key={position}>
          {draw(line, line.kind === "removed" ? "old" : "new")}
          {under(line, "old")}
          {under(line, "new")}
        </Fragment>
      )}
    </Chunks>
  );
}

/** Each side is coloured as a text of its own. The old one is needed only for removed lines. */
function sides(lines: Line[]): [string, string] {
  const without = (kind: Line["kind"]) => lines.flatMap((line) => (line.kind === kind ? [] : [line.text])).join("\n");
  return [lines.some(({ kind }) => kind === "removed") ? without("added") : "", without("removed")];
}
