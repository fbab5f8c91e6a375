import { create } from "zustand";

/** Grows each time the composer should take the focus. */
export const useComposerFocus = create(() => ({ requests: 0 }));

export function focusComposer(): void {
  useComposerFocus.setState(({ requests }) => ({ requests: requests + 1 }));
}
