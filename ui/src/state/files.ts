import { useQueries, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import type { DiffImage, FileText, Shown, WorkspaceId } from "../generated/api";
import { queryClient } from "./queries";
import { attempt } from "./toasts";

export const ROOT = ".";

export type FileContent = { type: "text"; text: FileText } | { type: "image"; image: DiffImage };

interface Browsing {
  openFolders: string[];
  file: string | null;
}

const FRESH: Browsing = { openFolders: [], file: null };
const IMAGE = /\.(png|jpe?g|gif|webp|bmp|ico|avif)$/i;

const useBrowsings = create<Record<WorkspaceId, Browsing>>(() => ({}));

export function useBrowsing(workspace: WorkspaceId): Browsing {
  return useBrowsings((all) => all[workspace] ?? FRESH);
}

export function showFile(workspace: WorkspaceId, file: string | null): void {
  useBrowsings.setState((all) => ({ [workspace]: { ...FRESH, ...all[workspace], file } }));
}

export function toggleFolder(workspace: WorkspaceId, folder: string): void {
  const { openFolders: old, file } = useBrowsings.getState()[workspace] ?? FRESH;
  const others = old.filter((other) => !`${other}/`.startsWith(`${folder}/`));
  useBrowsings.setState({ [workspace]: { file, openFolders: old.includes(folder) ? others : [...old, folder] } });
}

export function useFolders(workspace: WorkspaceId, folders: string[]) {
  return useQueries({
    queries: folders.map((path) => ({
      queryKey: ["files", workspace, "folder", path],
      queryFn: () => call("list_folder", { workspace, path }),
    })),
  });
}

export const fileKey = (workspace: WorkspaceId, path: string) => ["files", workspace, "file", path];

export function useFileContent(workspace: WorkspaceId, path: string) {
  return useQuery({
    queryKey: fileKey(workspace, path),
    async queryFn(): Promise<FileContent> {
      const image = IMAGE.test(path) && (await call("read_image", { workspace, path }));
      return image ? { type: "image", image } : { type: "text", text: await call("read_file", { workspace, path }) };
    },
    gcTime: 0,
  });
}

/** Reads again the folders and the file that are on show. */
export function refreshFiles(workspace: WorkspaceId): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["files", workspace] });
}

export function openInEditor(workspace: WorkspaceId, path: Shown, line: number | null = null): void {
  void attempt("open_in_editor", { file: { workspace, path }, line });
}
