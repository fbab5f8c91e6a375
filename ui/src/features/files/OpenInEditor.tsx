import { SquareArrowOutUpRight } from "lucide-react";
import { IconButton } from "../../components/Button";
import type { WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { openInEditor } from "../../state/files";

export function OpenInEditor({ workspace, path, line }: { workspace: WorkspaceId; path: string; line?: number }) {
  return (
    <IconButton
      icon={SquareArrowOutUpRight}
      label={line ? t.files.openAtLine(line) : t.files.openInEditor}
      onClick={() => openInEditor(workspace, path, line)}
    />
  );
}
