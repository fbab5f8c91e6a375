import { useState } from "react";
import { CopyButton } from "../../components/CopyButton";
import { Dialog } from "../../components/Dialog";
import { ShownText } from "../../components/ShownText";
import type { WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useFileContent } from "../../state/files";
import type { FilePlace } from "../../text/paths";
import { FileContentView } from "./FileContentView";
import { OpenInEditor } from "./OpenInEditor";
import "./files.css";

export default function FileViewer({ workspace, place: { path, line } }: { workspace: WorkspaceId; place: FilePlace }) {
  const content = useFileContent(workspace, path);
  const [marked, setMarked] = useState(line);
  const text = content.data?.type === "text" ? content.data.text : undefined;
  const title = (
    <code>
      <ShownText text={path} />
    </code>
  );
  const extras = (
    <>
      <span className="tag">{t.files.readOnly}</span>
      {text?.omittedLines === 0 && <CopyButton text={text.lines.join("\n")} />}
      <OpenInEditor workspace={workspace} path={path} line={marked} />
    </>
  );
  return (
    <Dialog title={title} extras={extras} size="large" onClose={closeDialog}>
      <FileContentView content={content} path={path} start={line} marked={marked} onMark={setMarked} />
    </Dialog>
  );
}
