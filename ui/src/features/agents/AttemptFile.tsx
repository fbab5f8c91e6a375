import { useState } from "react";
import { Button } from "../../components/Button";
import { DiffStat } from "../../components/code/DiffStat";
import { DiffView } from "../../components/code/DiffView";
import { Fold } from "../../components/Fold";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { ChangedFile, FileDiff, OfReview } from "../../generated/api";
import { t } from "../../messages";
import { useFileDiff } from "../../state/review";
import { byteSize } from "../../text/quantities";
import { spellOut } from "../../text/spans";

interface Props {
  review: OfReview;
  file: ChangedFile;
}

export function AttemptFile({ review, file }: Props) {
  const [open, setOpen] = useState(!file.lockFile);
  return (
    <div className="file-edit">
      <div className="file-edit-head">
        <Fold label={t.transcript.diffOf(spellOut(file.path))} open={open} onChange={setOpen} />
        <code>
          <ShownText text={file.path} />
        </code>
        {file.change !== "modified" && <span className="tag">{t.touched.change[file.change]}</span>}
        <span className="spacer" />
        <DiffStat added={file.added} removed={file.removed} />
      </div>
      {open && file.renamedFrom && (
        <p className="code-note">
          <ShownText text={t.review.renamedFrom(file.renamedFrom)} />
        </p>
      )}
      {open && <Body review={review} file={file} />}
    </div>
  );
}

function Body({ review, file }: Props) {
  const { data, error, refetch } = useFileDiff(review, file, false, true);
  if (error) {
    return (
      <ErrorNotice error={error}>
        <Button onClick={() => refetch()}>{t.common.tryAgain}</Button>
      </ErrorNotice>
    );
  }
  if (!data) return <p className="code-note loading">{t.common.loading}</p>;
  if (data.content.type === "text") return <DiffView diff={data.content.diff} path={file.path} />;
  return <p className="code-note">{describe(data.content)}</p>;
}

function describe(content: Exclude<FileDiff, { type: "text" }>): string {
  switch (content.type) {
    case "image":
      return t.agents.compare.image;
    case "binary":
      return t.review.binary(
        [content.oldBytes, content.newBytes].flatMap((bytes) => (bytes === null ? [] : byteSize(bytes))),
      );
    case "tooLarge":
      return t.review.tooLarge(byteSize(content.bytes));
    case "repository":
      return t.review.repository;
  }
}
