import { ScrollText } from "lucide-react";
import { Button } from "../../components/Button";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import { byteSize } from "../../text/quantities";
import type { ToolBody } from "./rows";

/** Opens the whole of a call's output, where that was too long to show. */
export function ShowAllOutput({ tool: { artifact, call } }: { tool: ToolBody }) {
  if (!artifact) return null;
  const subject = call.type === "command" ? call.command : undefined;
  return (
    <div className="show-all-output">
      <Button look="quiet" onClick={() => openDialog({ type: "output", artifact, subject })}>
        <ScrollText />
        {t.output.showAll}
      </Button>
      <span className="dim small">{byteSize(artifact.bytes)}</span>
    </div>
  );
}
