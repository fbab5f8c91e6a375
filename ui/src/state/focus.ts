import { create } from "zustand";
import { useDialog } from "./dialogs";
import { hiddenThreadWatch } from "./hiddenThread";

/** Grows each time the composer should take the focus. */
export const useComposerFocus = create(() => ({ requests: 0 }));

/** The sheet and Settings stay open after what is done in them, and keep the focus. */
export function focusComposer(): void {
  if (hiddenThreadWatch.useThread.getState().id || useDialog.getState().open?.type === "settings") return;
  useComposerFocus.setState(({ requests }) => ({ requests: requests + 1 }));
}
