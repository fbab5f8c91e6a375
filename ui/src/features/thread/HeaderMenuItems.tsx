import { Download, FolderPlus, FoldVertical, GitFork, ScrollText, StickyNote } from "lucide-react";
import { MenuItem, MenuSeparator } from "../../components/MenuItem";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { askAside } from "../../state/asides";
import { openSettings } from "../../state/dialogs";
import { addFolder, compactThread, EXPORT_FORMATS, exportThread, forkThread } from "../../state/threadActions";

export default function HeaderMenuItems({ thread }: { thread: ThreadId }) {
  return (
    <>
      <MenuItem icon={FolderPlus} label={t.thread.addFolder} onSelect={() => addFolder(thread)} />
      <MenuItem icon={GitFork} label={t.rewind.fork} onSelect={() => forkThread(thread, null)} />
      <MenuItem icon={StickyNote} label={t.notes.show} onSelect={() => openSettings("memory")} />
      <MenuSeparator />
      <MenuItem icon={ScrollText} label={t.palette.recap} onSelect={() => askAside(thread, null)} />
      <MenuItem icon={FoldVertical} label={t.palette.compact} onSelect={() => compactThread(thread)} />
      <MenuSeparator />
      {EXPORT_FORMATS.map((format) => (
        <MenuItem
          key={format}
          icon={Download}
          label={t.thread.exportAs[format]}
          onSelect={() => exportThread(thread, format)}
        />
      ))}
    </>
  );
}
