import type { Virtualizer } from "@tanstack/react-virtual";
import { useLayoutEffect, useRef } from "react";
import type { ChangedFile } from "../../generated/api";

/** Keeps the file at the top of the view where it is when files come or go above it. */
export function useScrollAnchor(list: Virtualizer<HTMLElement, Element>, files: ChangedFile[]): void {
  const before = useRef<{ files: ChangedFile[]; key: unknown; start: number }>(null);

  useLayoutEffect(() => {
    const box = list.scrollElement;
    if (!box) return;
    const last = before.current;
    if (last && last.files !== files && box.scrollTop > 0) {
      const start = list.measurementsCache[files.findIndex(({ id }) => id === last.key)]?.start ?? last.start;
      if (start !== last.start) list.scrollToOffset(box.scrollTop + start - last.start);
    }
    const top = list.getVirtualItemForOffset(box.scrollTop);
    before.current = top ? { files, key: top.key, start: top.start } : null;
  });
}
