import type { TreeRow } from "../../components/Tree";
import type { ChangedFile } from "../../generated/api";
import { splitPath } from "../../text/paths";

export interface ChangeRow extends TreeRow {
  file?: ChangedFile;
}

/** Folders by their names, each with a slash, and files by their ids. */
type Folder = Map<string, Folder | ChangedFile>;

/** The files as a tree, in the order of the list. A folder that holds only one other shares its row. */
export function changeRows(files: ChangedFile[], closed: ReadonlySet<string>): ChangeRow[] {
  const root: Folder = new Map();
  for (const file of files) {
    const names = file.path.replace(/\/$/, "").split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      const known = folder.get(`${name}/`);
      const inner: Folder = known instanceof Map ? known : new Map();
      folder.set(`${name}/`, inner);
      folder = inner;
    }
    folder.set(file.id, file);
  }

  const rows: ChangeRow[] = [];
  function addFolder(name: string, folder: Folder, parent: string, depth: number): void {
    const [only] = folder;
    if (only?.[1] instanceof Map && folder.size === 1) {
      addFolder(name + only[0], only[1], parent, depth);
      return;
    }
    const key = parent + name;
    rows.push({ key, name: name.slice(0, -1), depth, open: !closed.has(key) });
    if (!closed.has(key)) addContent(folder, key, depth + 1);
  }
  function addContent(folder: Folder, path: string, depth: number): void {
    for (const [key, entry] of folder) {
      if (entry instanceof Map) addFolder(key, entry, path, depth);
      else
        rows.push({ key, name: splitPath(entry.path.replace(/\/$/, ""))[1], depth, file: entry, faint: entry.viewed });
    }
  }
  addContent(root, "", 0);
  return rows;
}
