import { Download, FolderPlus, FoldVertical, GitFork, GitPullRequest, ScrollText, StickyNote } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { MenuItem, MenuSeparator } from "../../components/MenuItem";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { github } from "../../messages/lazy";
import { askAside } from "../../state/asides";
import { openDialog, openSettings } from "../../state/dialogs";
import { addFolder, compactThread, EXPORT_FORMATS, exportThread, forkThread } from "../../state/threadActions";

export default function HeaderMenuItems({ thread }: { thread: ThreadId }) {
  const compact = <MenuItem icon={FoldVertical} label={t.palette.compact} onSelect={() => compactThread(thread)} />;
  if (isRemote()) return compact;
  return (
    <>
      <MenuItem icon={FolderPlus} label={t.thread.addFolder} onSelect={() => addFolder(thread)} />
      <MenuItem icon={GitFork} label={t.rewind.fork} onSelect={() => forkThread(thread, null)} />
      <MenuItem
        icon={GitPullRequest}
        label={github.open.command}
        onSelect={() => openDialog({ type: "openPull", thread })}
      />
      <MenuItem icon={StickyNote} label={t.notes.show} onSelect={() => openSettings("memory")} />
      <MenuSeparator />
      <MenuItem icon={ScrollText} label={t.palette.recap} onSelect={() => askAside(thread, null)} />
      {compact}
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
