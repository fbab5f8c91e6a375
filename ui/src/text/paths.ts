import { SPANS } from "../generated/api";

export interface FilePlace {
  /** Relative to the workspace. */
  path: string;
  line?: number;
}

const PLACE =
  /^((?:[\p{L}\d_.@+()[\]-]+\/)*[\p{L}\d_.@+[\]-]*\.([a-z][a-z\d]{0,9}))(?:(?::|#L)(\d+)(?:[:-]L?\d+)?)?$/iu;

/** Without a folder, only these endings tell `main.rs` from `items.length`. */
const EXTENSIONS = new Set(
  `c cc cjs cpp cs css dart ex exs go h hpp html ini java js json jsonc jsx kt lock lua md mjs php py rb rs scss sh sql
   svelte swift toml ts tsx txt vue xml yaml yml zig`.split(/\s+/),
);

/** The workspace file that a piece of text names, if it looks like one. */
export function parseFilePlace(text: string): FilePlace | undefined {
  const relative = text.replace(`${SPANS.workspace}/`, "").replace(/^\.\//, "");
  const [, path, extension, line] = PLACE.exec(relative) ?? [];
  if (!path || !extension || path.split("/").includes("..")) return undefined;
  if (!path.includes("/") && (!EXTENSIONS.has(extension) || path === `.${extension}`)) return undefined;
  return line ? { path, line: Number(line) } : { path };
}

/** The folder, with its slash, and the name. */
export function splitPath(path: string): [string, string] {
  const at = path.lastIndexOf("/") + 1;
  return [path.slice(0, at), path.slice(at)];
}
