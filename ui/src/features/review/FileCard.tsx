import { memo } from "react";
import { Button } from "../../components/Button";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { DiffStat } from "../../components/code/DiffStat";
import { DiffView } from "../../components/code/DiffView";
import { Fold } from "../../components/Fold";
import { Link } from "../../components/Link";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { ChangedFile, FileId, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { setIncluded } from "../../state/commits";
import { openFile } from "../../state/dialogs";
import { useFileDiff } from "../../state/review";
import { splitPath } from "../../text/paths";
import { byteSize } from "../../text/quantities";
import { spellOut } from "../../text/spans";

interface Props {
  workspace: WorkspaceId;
  file: ChangedFile;
  split: boolean;
  included: boolean;
  open: boolean;
  onFold: (file: FileId, open: boolean) => void;
}

const CONTEXT_LINES = 7;

/** A guess at the height of a file's diff before it is loaded. */
export function bodyEstimate({ added, removed, change }: ChangedFile): number {
  return Math.max(2, added + removed + (change === "modified" ? CONTEXT_LINES : 0)) * LINE_HEIGHT;
}

export const FileCard = memo(function FileCard({ workspace, file, split, included, open, onFold }: Props) {
  const path = spellOut(file.path);
  const [folder, name] = splitPath(file.path);
  const title = (
    <>
      <span className="file-folder dim truncate">
        <ShownText text={folder} />
      </span>
      <span className="truncate">
        <ShownText text={name} />
      </span>
    </>
  );

  return (
    <article className="file" aria-label={path}>
      <header>
        <input
          type="checkbox"
          aria-label={t.review.include(path)}
          checked={included}
          onChange={(event) => setIncluded(workspace, [file.id], event.target.checked)}
        />
        {file.change === "deleted" ? (
          <span className="file-path mono">{title}</span>
        ) : (
          <Link className="file-path mono" title={t.review.view(path)} onOpen={() => openFile({ path: file.path })}>
            {title}
          </Link>
        )}
        {file.change !== "modified" && (
          <span className="tag" data-tone={file.change === "conflicted" ? "warning" : undefined}>
            {t.review.change[file.change]}
          </span>
        )}
        <span className="spacer" />
        <DiffStat added={file.added} removed={file.removed} />
        <Fold label={t.review.diffOf(path)} open={open} onChange={(next) => onFold(file.id, next)} />
      </header>
      {open && (
        <div className="file-body">
          {file.renamedFrom && (
            <p className="code-note">
              <ShownText text={t.review.renamedFrom(file.renamedFrom)} />
            </p>
          )}
          <FileBody workspace={workspace} file={file} split={split} />
        </div>
      )}
    </article>
  );
});

function FileBody({ workspace, file, split }: Pick<Props, "workspace" | "file" | "split">) {
  const { data, error, refetch } = useFileDiff(workspace, file);
  if (error) {
    return (
      <ErrorNotice error={error}>
        <Button onClick={() => refetch()}>{t.common.tryAgain}</Button>
      </ErrorNotice>
    );
  }
  switch (data?.type) {
    case undefined:
      return (
        <p className="code-note loading" style={{ height: bodyEstimate(file) }}>
          {t.common.loading}
        </p>
      );
    case "text": {
      if (file.renamedFrom && data.diff.hunks.length === 0) return null;
      // A file with one side only would waste half the width.
      const twoSided = file.change !== "added" && file.change !== "deleted";
      return <DiffView diff={data.diff} path={file.path} split={split && twoSided} />;
    }
    case "binary":
      return <p className="code-note">{t.review.binary}</p>;
    case "tooLarge":
      return <p className="code-note">{t.review.tooLarge(byteSize(data.bytes))}</p>;
    case "repository":
      return <p className="code-note">{t.review.repository}</p>;
  }
}
