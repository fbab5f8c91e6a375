import { Archive, ArchiveRestore, Pencil } from "lucide-react";
import { MenuItem } from "../../components/MenuItem";
import type { ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { archiveThread, restoreThread } from "../../state/threadActions";

export default function ThreadMenuItems({ row, onRename }: { row: ThreadRow; onRename: () => void }) {
  const busy = row.state === "working";
  return (
    <>
      <MenuItem icon={Pencil} label={t.sidebar.rename} onSelect={onRename} />
      {row.archived ? (
        <MenuItem icon={ArchiveRestore} label={t.sidebar.restore} onSelect={() => restoreThread(row.id)} />
      ) : (
        <MenuItem
          icon={Archive}
          label={t.sidebar.archive}
          hint={busy ? t.sidebar.archiveBusy : undefined}
          disabled={busy}
          onSelect={() => archiveThread(row)}
        />
      )}
    </>
  );
}
