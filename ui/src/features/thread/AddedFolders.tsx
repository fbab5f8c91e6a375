import { Folder, X } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { AddedFolder, FolderId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { focusComposer } from "../../state/focus";
import { attempt } from "../../state/toasts";
import { spellOut } from "../../text/spans";

export function AddedFolders({ thread, folders }: { thread: ThreadId; folders: AddedFolder[] }) {
  function remove(folder: FolderId) {
    void attempt("remove_folder", { thread, folder });
    // The chip is about to go, and would take the focus with it.
    focusComposer();
  }

  if (folders.length === 0) return null;
  return (
    <div className="added-folders">
      <span className="dim small">{t.thread.foldersLead}</span>
      <ul aria-label={t.thread.folders}>
        {folders.map(({ id, name }) => (
          <li key={id} className="tag">
            <Folder />
            <span className="truncate" title={spellOut(name)}>
              <ShownText text={name} />
            </span>
            {!isRemote() && (
              <IconButton
                icon={X}
                label={t.thread.removeFolder(spellOut(name))}
                // The next chip moves under the pointer, and would take the second click of a double click.
                onClick={({ detail }) => detail < 2 && remove(id)}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
