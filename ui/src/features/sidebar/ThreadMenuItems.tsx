import { Archive, ArchiveRestore, Download, Pencil } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { MenuItem } from "../../components/MenuItem";
import type { ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { archiveThreads, EXPORT_FORMATS, exportThread, restoreThread } from "../../state/threadActions";

export default function ThreadMenuItems({ row, onRename }: { row: ThreadRow; onRename: () => void }) {
  const busy = row.state === "working";
  return (
    <>
      <MenuItem icon={Pencil} label={t.sidebar.rename} onSelect={onRename} />
      {!isRemote() &&
        EXPORT_FORMATS.map((format) => (
          <MenuItem
            key={format}
            icon={Download}
            label={t.thread.exportAs[format]}
            onSelect={() => exportThread(row.id, format)}
          />
        ))}
      {row.archived ? (
        <MenuItem icon={ArchiveRestore} label={t.sidebar.restore} onSelect={() => restoreThread(row.id)} />
      ) : (
        <MenuItem
          icon={Archive}
          label={t.sidebar.archive}
          hint={busy ? t.sidebar.archiveBusy : undefined}
          disabled={busy}
          onSelect={() => archiveThreads([row])}
        />
      )}
    </>
  );
}
