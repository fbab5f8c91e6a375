import { useEffect, useRef } from "react";
import type { ItemId, ThreadId } from "../../generated/api";
import { attempt } from "../../state/toasts";
import { useReadOnly } from "./watched";

const SAVE_DELAY_MS = 400;

/** Saves where the user is once they stop scrolling, and when they leave the thread. */
export function useSavedPosition(thread: ThreadId, initial: ItemId | null, item: ItemId | null): void {
  const readOnly = useReadOnly();
  const saved = useRef(initial);
  const saveNow = useRef(() => {});

  useEffect(() => {
    if (readOnly) return undefined;
    saveNow.current = () => {
      if (saved.current === item) return;
      saved.current = item;
      void attempt("save_position", { thread, item });
    };
    const timer = setTimeout(saveNow.current, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [thread, item, readOnly]);

  useEffect(() => () => saveNow.current(), []);
}
