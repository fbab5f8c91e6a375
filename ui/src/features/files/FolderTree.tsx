import { FolderOpen, RotateCw } from "lucide-react";
import { IconButton } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { Link } from "../../components/Link";
import { ShownText } from "../../components/ShownText";
import { Tree, type TreeRow } from "../../components/Tree";
import type { WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { isUnsaved, useEdits } from "../../state/fileEdits";
import { ROOT, refreshFiles, showFile, toggleFolder, useBrowsing, useFolders } from "../../state/files";

/** A row with no path is a note on its folder. */
interface Row extends TreeRow {
  path?: string;
}

export function FolderTree({ workspace }: { workspace: WorkspaceId }) {
  const { openFolders, file } = useBrowsing(workspace);
  const folders = [ROOT, ...openFolders];
  const listings = useFolders(workspace, folders);
  const byPath = new Map(folders.map((path, index) => [path, listings[index]]));
  const unsaved = Object.entries(useEdits(workspace)).flatMap(([path, edit]) => (isUnsaved(edit) ? [path] : []));

  function rowsOf(folder: string, depth: number): Row[] {
    const { data, error } = byPath.get(folder) ?? {};
    const note = (name: string): Row[] => [{ key: `${folder}/`, name, depth, faint: true }];
    if (error || !data) return note(error?.message ?? t.common.loading);
    if (data.entries.length === 0) return note(t.files.emptyFolder);
    const rows = data.entries.flatMap(({ name, isFolder, ignored }): Row[] => {
      const path = folder === ROOT ? name : `${folder}/${name}`;
      const open = isFolder ? byPath.has(path) : undefined;
      return [{ key: path, path, name, depth, open, faint: ignored }, ...(open ? rowsOf(path, depth + 1) : [])];
    });
    return data.omitted > 0 ? rows.concat(note(t.files.omitted(data.omitted))) : rows;
  }

  function choose({ path, open }: Row) {
    if (path) (open === undefined ? showFile : toggleFolder)(workspace, path);
  }

  function body() {
    const [root] = listings;
    if (root?.error) return <Failed title={t.files.treeFailed} error={root.error} onRetry={root.refetch} />;
    if (!root?.data) return <Loading />;
    if (root.data.entries.length === 0) return <Empty icon={FolderOpen} title={t.files.emptyFolder} />;
    return (
      <Tree
        label={t.files.tree}
        rows={rowsOf(ROOT, 0)}
        selected={file ?? undefined}
        onChoose={choose}
        detail={({ key }) =>
          unsaved.includes(key) && (
            <span className="tag" data-tone="warning">
              {t.files.unsaved}
            </span>
          )
        }
      />
    );
  }

  return (
    <div className="files-folders">
      <div className="files-bar">
        <span className="spacer dim small truncate">{t.files.tree}</span>
        <IconButton icon={RotateCw} label={t.files.refresh} onClick={() => refreshFiles(workspace)} />
      </div>
      {unsaved.length > 0 && (
        <section className="files-unsaved small" aria-label={t.files.unsavedEdits}>
          <h2>{t.files.unsavedEdits}</h2>
          {unsaved.map((path) => (
            <Link key={path} className="mono truncate" onOpen={() => showFile(workspace, path)}>
              <ShownText text={path} />
            </Link>
          ))}
        </section>
      )}
      {body()}
    </div>
  );
}
