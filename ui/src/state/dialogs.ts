import { create } from "zustand";
import type { FilePlace } from "../text/paths";

type OpenDialog = { type: "settings" } | { type: "file"; place: FilePlace };

export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export function openSettings(): void {
  useDialog.setState({ open: { type: "settings" } });
}

/** Shows a file of the open workspace. */
export function openFile(place: FilePlace): void {
  useDialog.setState({ open: { type: "file", place } });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
