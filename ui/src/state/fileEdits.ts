import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { ApiError, Place, Shown, Version, WorkspaceId } from "../generated/api";
import { t } from "../messages";
import { restoreEdited } from "../text/edits";
import { spellOut } from "../text/spans";
import { type FileContent, fileKey, refreshFiles, showFile } from "./files";
import { queryClient } from "./queries";
import { showToast } from "./toasts";
import { keepAcrossRestarts, mapValues } from "./unsaved";

/** A file as it was read. */
export interface Base {
  text: Shown;
  version: Version;
}

export interface OpenEdit {
  base: Base;
  text: string;
  saving: boolean;
  error: ApiError | null;
}

type Edits = Record<string, OpenEdit>;

const NONE: Edits = {};

/** By workspace and path. An edit leaves only when it is saved or discarded. */
const useAllEdits = create<Record<WorkspaceId, Edits>>(() => ({}));

export function loadEdits(): Promise<void> {
  const revive = (edits: Edits) => mapValues(edits, (edit) => ({ ...edit, saving: false, error: null }));
  return keepAcrossRestarts({ type: "fileEdits" }, useAllEdits, (all) => mapValues(all, revive));
}

export function useEdits(workspace: WorkspaceId): Edits {
  return useAllEdits((all) => all[workspace] ?? NONE);
}

export function editOf(edits: Edits | undefined, path: string): OpenEdit | undefined {
  return edits && Object.hasOwn(edits, path) ? edits[path] : undefined;
}

export function isUnsaved({ base, text }: OpenEdit): boolean {
  return text !== spellOut(base.text);
}

export function startEdit(workspace: WorkspaceId, path: string, base: Base, text = spellOut(base.text)): void {
  put(workspace, path, { base, text, saving: false, error: null });
}

export function changeEdit(workspace: WorkspaceId, path: string, part: Partial<OpenEdit>): void {
  const edit = current(workspace, path);
  if (edit) put(workspace, path, { ...edit, ...part });
}

export function discardEdit(workspace: WorkspaceId, path: string): void {
  const edit = current(workspace, path);
  put(workspace, path, undefined);
  if (!edit || !isUnsaved(edit)) return;
  const run = () => {
    startEdit(workspace, path, edit.base, edit.text);
    showFile(workspace, path);
  };
  showToast({ kind: "note", topic: "discard", text: t.files.discarded(path), action: { label: t.common.undo, run } });
}

/** With a version, it replaces that one instead of the one it began from. */
export async function saveEdit(place: Place, path: string, over?: Version): Promise<void> {
  const { workspace } = place;
  const edit = current(workspace, path);
  if (!edit || edit.saving) return;
  const text = restoreEdited(edit.base.text, edit.text);
  changeEdit(workspace, path, { saving: true, error: null });
  try {
    const version = await call("save_file", { place, path, version: over ?? edit.base.version, text });
    const saved: FileContent = { type: "text", text: { lines: text.split("\n"), omittedLines: 0, version } };
    queryClient.setQueryData(fileKey(workspace, path), saved);
    // What was typed while it was being saved is a new edit.
    if (current(workspace, path)?.text === edit.text) put(workspace, path, undefined);
    else changeEdit(workspace, path, { saving: false, base: { text, version } });
  } catch (error) {
    changeEdit(workspace, path, { saving: false, error: toApiError(error) });
  }
  await refreshFiles(workspace);
}

function current(workspace: WorkspaceId, path: string): OpenEdit | undefined {
  return editOf(useAllEdits.getState()[workspace], path);
}

function put(workspace: WorkspaceId, path: string, edit: OpenEdit | undefined): void {
  const { [path]: _, ...others } = useAllEdits.getState()[workspace] ?? NONE;
  useAllEdits.setState({ [workspace]: edit ? { ...others, [path]: edit } : others });
}
