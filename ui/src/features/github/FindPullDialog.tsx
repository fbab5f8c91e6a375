import { useRef, useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { FormField } from "../../components/FormField";
import type { Project, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { github } from "../../messages/lazy";
import { closeDialog } from "../../state/dialogs";
import { useCommand } from "../../state/queries";
import { openHit } from "../../state/search";
import { spellOut } from "../../text/spans";
import { GitHubError } from "./GitHubError";

const words = github.find;

export default function FindPullDialog({ project }: { project: Project }) {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const { mutate, isPending, error, reset } = useCommand("find_pull_request");
  const pull = typed.trim().replace(/^#/, "");
  const ready = pull !== "" && !isPending;
  const find = () => ready && mutate({ project: project.id, pull }, { onSuccess: show });

  return (
    <Dialog title={words.title} size="small" initialFocus={field} onClose={closeDialog}>
      <div className="dialog-body">
        <FormField
          ref={field}
          label={words.field}
          hint={words.hint(spellOut(project.name))}
          value={typed}
          onChange={setTyped}
          onEnter={find}
        />
        {error && <GitHubError project={project.id} error={error} onToken={reset} />}
        <div className="dialog-actions">
          <Button onClick={closeDialog}>{t.common.cancel}</Button>
          <Button look="primary" disabled={!ready} onClick={find}>
            {words.find}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

function show(thread: ThreadId): void {
  closeDialog();
  void openHit({ thread, item: null });
}
