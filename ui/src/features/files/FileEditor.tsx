import { useState } from "react";
import { Button } from "../../components/Button";
import { CodeField } from "../../components/code/CodeField";
import { ErrorNotice, Notice } from "../../components/Notice";
import type { Place, Version } from "../../generated/api";
import { t } from "../../messages";
import { type Base, changeEdit, isUnsaved, type OpenEdit, saveEdit, startEdit } from "../../state/fileEdits";
import { mergeEdits } from "../../text/edits";
import { spellOut } from "../../text/spans";

interface Props {
  place: Place;
  path: string;
  edit: OpenEdit;
  onDisk: Base | undefined;
  startAt: number | undefined;
}

export function FileEditor({ place, path, edit, onDisk, startAt }: Props) {
  const { workspace } = place;
  const [overlapping, setOverlapping] = useState<Version>();
  const newer = !edit.saving && onDisk?.version !== edit.base.version ? onDisk : undefined;

  function merge(theirs: Base) {
    const merged = mergeEdits(spellOut(edit.base.text), edit.text, spellOut(theirs.text));
    if (merged === undefined) setOverlapping(theirs.version);
    else startEdit(workspace, path, theirs, merged);
  }

  return (
    <>
      {newer && (
        <Notice
          tone="warning"
          text={t.files.changedOnDisk}
          hint={overlapping === newer.version ? t.files.overlap : null}
        >
          {overlapping !== newer.version && <Button onClick={() => merge(newer)}>{t.files.merge}</Button>}
          <Button onClick={() => saveEdit(place, path, newer.version)}>{t.files.overwrite}</Button>
        </Notice>
      )}
      {edit.error && !(newer && edit.error.code === "stale") && <ErrorNotice error={edit.error} />}
      <CodeField
        label={t.files.editor(spellOut(path))}
        value={edit.text}
        startAt={startAt}
        onChange={(text) => changeEdit(workspace, path, { text })}
        onKeyDown={(event) => {
          if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          if (isUnsaved(edit)) void saveEdit(place, path);
        }}
      />
    </>
  );
}
