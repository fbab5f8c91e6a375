import { create } from "zustand";
import { followOnce } from "../bridge/follow";
import type { Aside, ThreadId } from "../generated/api";

/** No question means a recap. */
type AskedAside = Aside & { question: string | null };

/** Kept per thread, so an answer that was paid for survives a look at another thread. */
export const useAsides = create<Record<ThreadId, AskedAside | undefined>>(() => ({}));

const ends = new Map<ThreadId, () => void>();

export function askAside(thread: ThreadId, question: string | null): void {
  endStream(thread);
  const show = (aside: Aside) => {
    useAsides.setState({ [thread]: { ...aside, question } });
    if (aside.done) endStream(thread);
  };
  show({ text: "", done: false, error: null });
  ends.set(
    thread,
    followOnce("ask_aside", { thread, question }, show, (error) => show({ text: "", done: true, error })),
  );
}

export function dismissAside(thread: ThreadId): void {
  endStream(thread);
  useAsides.setState({ [thread]: undefined });
}

function endStream(thread: ThreadId): void {
  ends.get(thread)?.();
  ends.delete(thread);
}
