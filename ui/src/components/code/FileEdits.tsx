import type { ReactNode } from "react";
import type { FileEdit } from "../../generated/api";
import { t } from "../../messages";
import { positioned } from "../positioned";
import { ShownText } from "../ShownText";
import { DiffStat } from "./DiffStat";
import { DiffView } from "./DiffView";

/** The files of a patch, each with its diff. Put it inside a `Scroller`. */
export function FileEdits({ files, drawPath }: { files: FileEdit[]; drawPath: (file: FileEdit) => ReactNode }) {
  return positioned(files).map(([position, file]) => (
    <div key={position} className="file-edit">
      <div className="file-edit-head">
        {drawPath(file)}
        {file.change !== "modified" && (
          <span className="tag" data-tone={file.change === "deleted" ? "warning" : undefined}>
            {t.review.change[file.change]}
          </span>
        )}
        <span className="spacer" />
        {file.diff && <DiffStat added={file.diff.added} removed={file.diff.removed} />}
      </div>
      {file.renamedFrom && (
        <p className="code-note">
          <ShownText text={t.review.renamedFrom(file.renamedFrom)} />
        </p>
      )}
      {file.diff && <DiffView diff={file.diff} path={file.path} />}
    </div>
  ));
}

export function PatchStat({ files }: { files: FileEdit[] }) {
  const total = (kind: "added" | "removed") => files.reduce((sum, { diff }) => sum + (diff?.[kind] ?? 0), 0);
  return <DiffStat added={total("added")} removed={total("removed")} />;
}
