import { useDeferredValue } from "react";
import { Button } from "../../components/Button";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { ChangedFile, Comment } from "../../generated/api";
import { t } from "../../messages";
import type { useFileDiff } from "../../state/review";
import { byteSize } from "../../text/quantities";
import { ImageDiff } from "./ImageDiff";
import { TextDiff } from "./TextDiff";

interface Props {
  file: ChangedFile;
  diff: ReturnType<typeof useFileDiff>;
  comments: Comment[];
  eagerLines: number;
}

const CONTEXT_LINES = 9;
const HUNK_BAR = 32;

/** A guess at the height of a file's diff before it is loaded. */
export function bodyEstimate({ added, removed, change }: ChangedFile): number {
  return HUNK_BAR + (added + removed + (change === "modified" ? CONTEXT_LINES : 0)) * LINE_HEIGHT;
}

export function FileBody(props: Props) {
  const { renamedFrom, mode } = props.file;
  return (
    <div className="file-body">
      {renamedFrom && (
        <p className="code-note">
          <ShownText text={t.review.renamedFrom(renamedFrom)} />
        </p>
      )}
      {mode && <p className="code-note">{t.review.modeChanged(t.review.mode[mode.from], t.review.mode[mode.to])}</p>}
      <Content {...props} />
    </div>
  );
}

function Content({ file, diff: { data: latest, error, refetch }, comments, eagerLines }: Props) {
  // A diff that arrives out of view is drawn between frames.
  const deferred = useDeferredValue(latest);
  const data = eagerLines > 0 ? latest : deferred;
  if (error) {
    return (
      <ErrorNotice error={error}>
        <Button onClick={() => refetch()}>{t.common.tryAgain}</Button>
      </ErrorNotice>
    );
  }
  if (!data) {
    return (
      <p className="code-note loading" style={{ height: bodyEstimate(file) }}>
        {t.common.loading}
      </p>
    );
  }
  const { content } = data;
  switch (content.type) {
    case "text": {
      const { hunks, omittedLines } = content.diff;
      if (hunks.length > 0 || omittedLines > 0)
        return <TextDiff file={file} loaded={data} text={content} comments={comments} eagerLines={eagerLines} />;
      if (data.source.ignoreWhitespace && file.added + file.removed > 0)
        return <p className="code-note">{t.review.onlyWhitespace}</p>;
      return file.renamedFrom || file.mode ? null : <p className="code-note">{t.diff.noLines}</p>;
    }
    case "image":
      return <ImageDiff old={content.old} new={content.new} />;
    case "binary": {
      const sizes = [content.oldBytes, content.newBytes].flatMap((bytes) => (bytes === null ? [] : [byteSize(bytes)]));
      return <p className="code-note">{t.review.binary(sizes)}</p>;
    }
    case "tooLarge":
      return <p className="code-note">{t.review.tooLarge(byteSize(content.bytes))}</p>;
    case "repository":
      return <p className="code-note">{t.review.repository}</p>;
  }
}
