import { useLayoutEffect, useMemo, useRef } from "react";
import { CopyButton } from "../../components/CopyButton";
import { Chunks, EAGER_LINES, LINE_HEIGHT } from "../../components/code/Chunks";
import { gutterFor } from "../../components/code/gutter";
import { Tokens } from "../../components/code/Tokens";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { FileText, WorkspaceId } from "../../generated/api";
import { languageOfPath } from "../../highlight/languages";
import { useTokens } from "../../highlight/useTokens";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useFileText } from "../../state/review";
import type { FilePlace } from "../../text/paths";
import "./files.css";

export default function FileViewer({ workspace, place }: { workspace: WorkspaceId; place: FilePlace }) {
  const { data, error, refetch } = useFileText(workspace, place.path);
  const title = (
    <code>
      <ShownText text={place.path} />
    </code>
  );
  const extras = (
    <>
      <span className="tag">{t.files.readOnly}</span>
      {data?.omittedLines === 0 && <CopyButton text={data.lines.join("\n")} />}
    </>
  );
  return (
    <Dialog title={title} extras={extras} size="large" onClose={closeDialog}>
      {error && <Failed title={t.files.failed} error={error} onRetry={refetch} />}
      {!error && (data ? <FileLines file={data} place={place} /> : <Loading />)}
    </Dialog>
  );
}

function FileLines({ file: { lines, omittedLines }, place: { path, line = 0 } }: { file: FileText; place: FilePlace }) {
  const tokens = useTokens(
    useMemo(() => lines.join("\n"), [lines]),
    languageOfPath(path),
  );
  const scroller = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    box.scrollTop = (line - 1) * LINE_HEIGHT - box.clientHeight / 3;
    box.focus();
  }, [line]);

  return (
    <Scroller ref={scroller} className="file-viewer" label={t.files.content} style={gutterFor(lines.length)}>
      <div>
        <Chunks rows={lines} isEager={(row) => Math.abs(row - line) < EAGER_LINES}>
          {(text, row) => (
            <div key={row} className="code-line" data-number={row + 1} aria-current={row + 1 === line}>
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
