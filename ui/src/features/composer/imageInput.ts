import { type ClipboardEvent, useEffect, useState } from "react";
import { isRemote } from "../../bridge/transport";
import type { DraftSlot } from "../../generated/api";
import { attachFiles, attachFrom } from "../../state/images";

/** WebKitGTK often hides a copied image from the page, so after a paste with nothing in it the engine looks. */
export function pasteImages(slot: DraftSlot, event: ClipboardEvent): void {
  if (isRemote()) return;
  const files = [...event.clipboardData.files];
  const hasText = event.clipboardData.getData("text/plain") !== "";
  if (files.length === 0 && !hasText) attachFrom(slot, "clipboard");
  // A file manager gives a copied file's name as text too. That is pasted, unless the file is an image.
  if (files.length === 0 || (hasText && !files.some(({ type }) => type.startsWith("image/")))) return;
  event.preventDefault();
  attachFiles(slot, files);
}

/** Takes the files dropped anywhere in the window, which would otherwise open them. Returns whether some are over it. */
export function useImageDrop(slot: DraftSlot): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    if (isRemote()) return undefined;
    const listening = new AbortController();
    // Entering a child comes before leaving its parent, so the two are counted.
    let depth = 0;
    function on(type: "dragenter" | "dragover" | "dragleave" | "drop", handle: (files: FileList) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event.dataTransfer.files);
        setDragging(depth > 0);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    }
    on("dragenter", () => depth++);
    on("dragover", () => {});
    on("dragleave", () => {
      depth = Math.max(0, depth - 1);
    });
    on("drop", (files) => {
      depth = 0;
      attachFiles(slot, [...files]);
    });
    return () => listening.abort();
  }, [slot]);
  return dragging;
}
