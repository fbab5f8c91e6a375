import { useLayoutEffect, useMemo, useRef } from "react";
import { Chunks, EAGER_LINES, LINE_HEIGHT } from "../../components/code/Chunks";
import { digitsOf } from "../../components/code/gutter";
import { Tokens } from "../../components/code/Tokens";
import { Scroller } from "../../components/Scroller";
import type { FileText } from "../../generated/api";
import { languageOfPath } from "../../highlight/languages";
import { useTokens } from "../../highlight/useTokens";
import { t } from "../../messages";

interface Props {
  file: FileText;
  path: string;
  /** The line that it opens at. */
  start?: number;
  marked: number | undefined;
  onMark: (line: number) => void;
}

export function FileLines({ file: { lines, omittedLines }, path, start = 0, marked, onMark }: Props) {
  const tokens = useTokens(
    useMemo(() => lines.join("\n"), [lines]),
    languageOfPath(path),
  );
  const scroller = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    box.scrollTop = (start - 1) * LINE_HEIGHT - box.clientHeight / 3;
    // A tree that can still be seen keeps the keys.
    const tree = document.activeElement?.closest("[role=tree]");
    if (!tree?.clientWidth) box.focus();
  }, [start]);

  return (
    <Scroller ref={scroller} className="file-viewer" label={t.files.content} data-digits={digitsOf(lines.length)}>
      <div>
        <Chunks rows={lines} isEager={(row) => Math.abs(row - start) < EAGER_LINES}>
          {(text, row) => (
            <div key={row} className="code-line" data-number={row + 1} aria-current={row + 1 === marked}>
              <button
                type="button"
                className="code-pick"
                tabIndex={-1}
                aria-label={t.files.markLine(row + 1)}
                onClick={() => onMark(row + 1)}
              />
              <code>
                <Tokens text={text} tokens={tokens[row]} />
              </code>
            </div>
          )}
        </Chunks>
      </div>
      {lines.length === 0 && <p className="code-note">{t.files.empty}</p>}
      {omittedLines > 0 && <p className="code-note">{t.diff.omitted(omittedLines)}</p>}
    </Scroller>
  );
}
