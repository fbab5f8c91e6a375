import { Check, FlaskConical } from "lucide-react";
import { useMemo, useState } from "react";
import { Tree } from "../../components/Tree";
import type { ChangedFile, FileId } from "../../generated/api";
import { t } from "../../messages";
import { type ChangeRow, changeRows } from "./changeRows";
import { testFlag } from "./FileTags";

interface Props {
  files: ChangedFile[];
  /** The file at the top of the list. */
  current: FileId | undefined;
  onChoose: (file: ChangedFile) => void;
}

export function ChangeTree({ files, current, onChoose }: Props) {
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => changeRows(files, closed), [files, closed]);

  function choose({ key, file, open }: ChangeRow) {
    if (file) onChoose(file);
    else setClosed(new Set(open ? [...closed, key] : [...closed].filter((other) => other !== key)));
  }

  return <Tree label={t.review.tree} rows={rows} selected={current} onChoose={choose} detail={detail} />;
}

function detail({ file }: ChangeRow) {
  if (!file) return null;
  return (
    <>
      {file.test && <FlaskConical className="change-test" role="img" aria-label={testFlag(file)} />}
      {file.viewed && <Check role="img" aria-label={t.review.viewed} />}
      <span className="change-letter" role="img" aria-label={t.review.change[file.change]} data-change={file.change}>
        {t.review.changeLetter[file.change]}
      </span>
    </>
  );
}
