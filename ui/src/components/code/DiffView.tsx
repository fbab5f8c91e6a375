import { memo } from "react";
import type { Diff, Shown } from "../../generated/api";
import { languageOfPath } from "../../highlight/languages";
import { t } from "../../messages";
import { positioned } from "../positioned";
import { EAGER_LINES } from "./Chunks";
import { digitsOf } from "./gutter";
import { HunkView } from "./HunkView";

interface Props {
  diff: Diff;
  path: Shown;
  split?: boolean;
}

/** Put it inside a `Scroller`. Long lines wrap, so nothing is ever out of sight to the side. */
export const DiffView = memo(function DiffView({ diff, path, split = false }: Props) {
  const language = languageOfPath(path);
  const last = diff.hunks.at(-1);
  if (!last && diff.omittedLines === 0) return <p className="code-note">{t.diff.noLines}</p>;

  let lines = 0;
  return (
    <div className="code" data-digits={digitsOf(last ? Math.max(last.oldStart, last.newStart) + last.lines.length : 0)}>
      {positioned(diff.hunks).map(([position, hunk]) => {
        const eagerLines = Math.max(0, EAGER_LINES - lines);
        lines += hunk.lines.length;
        return <HunkView key={position} hunk={hunk} language={language} split={split} eagerLines={eagerLines} />;
      })}
      {diff.omittedLines > 0 && <p className="code-note">{t.diff.omitted(diff.omittedLines)}</p>}
    </div>
  );
});
