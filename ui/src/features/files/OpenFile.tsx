import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import { type Base, discardEdit, editOf, isUnsaved, saveEdit, startEdit, useEdits } from "../../state/fileEdits";
import { type FileContent, showFile, useFileContent } from "../../state/files";
import { spellOut } from "../../text/spans";
import { FileContentView } from "./FileContentView";
import { FileEditor } from "./FileEditor";
import { OpenInEditor } from "./OpenInEditor";

export function OpenFile({ place, path }: { place: Place; path: string }) {
  const { workspace } = place;
  const content = useFileContent(workspace, path);
  const edit = editOf(useEdits(workspace), path);
  const [marked, setMarked] = useState<number>();
  const [startAt, setStartAt] = useState<number>();
  const onDisk = content.error ? undefined : baseOf(content.data);

  function close(button: HTMLElement) {
    const tab = button.closest(".files-tab");
    flushSync(() => showFile(workspace, null));
    tab?.querySelector<HTMLElement>("[role=tree]")?.focus();
  }

  function begin() {
    setStartAt(marked ?? 1);
    if (onDisk) startEdit(workspace, path, onDisk);
  }

  return (
    <>
      <div className="files-bar">
        <IconButton icon={ArrowLeft} label={t.files.back} onClick={(event) => close(event.currentTarget)} />
        <code className="spacer truncate" title={spellOut(path)}>
          <ShownText text={path} />
        </code>
        <OpenInEditor workspace={workspace} path={path} line={marked} />
        {edit && (
          <>
            <Button onClick={() => discardEdit(workspace, path)}>
              {isUnsaved(edit) ? t.files.discard : t.common.cancel}
            </Button>
            <Button look="primary" disabled={edit.saving || !isUnsaved(edit)} onClick={() => saveEdit(place, path)}>
              {t.common.save}
            </Button>
          </>
        )}
        {!edit && onDisk && <Button onClick={begin}>{t.files.edit}</Button>}
        {!edit && !onDisk && content.data?.type === "text" && (
          <span className="tag" title={t.files.cannotEdit}>
            {t.files.readOnly}
          </span>
        )}
      </div>
      {edit ? (
        <FileEditor place={place} path={path} edit={edit} onDisk={onDisk} startAt={startAt} />
      ) : (
        <FileContentView content={content} path={path} start={startAt} marked={marked} onMark={setMarked} />
      )}
    </>
  );
}

/** Nothing for a file that cannot be edited. A text field would turn a carriage return inside a line into a break. */
function baseOf(content: FileContent | undefined): Base | undefined {
  if (content?.type !== "text" || content.text.version === null) return undefined;
  const text = content.text.lines.join("\n");
  return text.includes("\r") ? undefined : { text, version: content.text.version };
}
