import { useMemo, useState } from "react";
import type { Hunk } from "../../generated/api";
import type { Language } from "../../highlight/languages";
import { useTokens } from "../../highlight/useTokens";
import { t } from "../../messages";
import { ShownText } from "../ShownText";
import { Chunks, EAGER_LINES } from "./Chunks";
import { DiffLineView } from "./DiffLineView";
import { type Line, layOut } from "./hunkLines";

interface Props {
  hunk: Hunk;
  language: Language | undefined;
  split: boolean;
  /** How many of the diff's lines come before this hunk. */
  linesBefore: number;
}

export function HunkView({ hunk, language, split, linesBefore }: Props) {
  const { lines, pairs } = useMemo(() => layOut(hunk), [hunk]);
  const [seen, setSeen] = useState(linesBefore < EAGER_LINES);
  const [oldCode, newCode] = useMemo(() => (seen ? sides(lines) : ["", ""]), [lines, seen]);
  const oldTokens = useTokens(oldCode, language);
  const newTokens = useTokens(newCode, language);

  function draw(line: Line, side: "old" | "new", key?: number) {
    const number = (side === "old" ? hunk.oldStart : hunk.newStart) + (line[side] ?? 0);
    const tokens = line.new === undefined ? oldTokens[line.old ?? 0] : newTokens[line.new];
    return <DiffLineView key={key} line={line} number={number} tokens={tokens} />;
  }

  const chunks = { isEager: (row: number) => linesBefore + row < EAGER_LINES, onNear: () => setSeen(true) };
  const startsMidFile = Math.max(hunk.oldStart, hunk.newStart) > 1;
  return (
    <div className="hunk" data-hunk tabIndex={-1}>
      {startsMidFile && (
        <div className="hunk-heading truncate">
          {t.diff.hunkAt(hunk.newStart)}
          <code>
            <ShownText text={hunk.heading} />
          </code>
        </div>
      )}
      {split ? (
        <Chunks key="split" rows={pairs} {...chunks}>
          {([old, next], position) => (
            <div key={position} className="code-pair">
              {old ? draw(old, "old") : <div className="code-gap" />}
              {next ? draw(next, "new") : <div className="code-gap" />}
            </div>
          )}
        </Chunks>
      ) : (
        <Chunks key="unified" rows={lines} {...chunks}>
          {(line, position) => draw(line, line.kind === "removed" ? "old" : "new", position)}
        </Chunks>
      )}
    </div>
  );
}

/** Each side is coloured as a text of its own. The old one is needed only for removed lines. */
function sides(lines: Line[]): [string, string] {
  const without = (kind: Line["kind"]) => lines.flatMap((line) => (line.kind === kind ? [] : [line.text])).join("\n");
  return [lines.some(({ kind }) => kind === "removed") ? without("added") : "", without("removed")];
}
