import { create } from "zustand";
import type { Effort, Mode, ThreadId } from "../generated/api";
import { attempt } from "./toasts";

/** What the next new thread starts with. No model means the project's, or else the default one. It is never saved. */
export const useNewThread = create<{ model: string | null; effort: Effort | null; mode: Mode }>(() => ({
  model: null,
  effort: null,
  mode: "ask",
}));

export async function changeModel(thread: ThreadId | null, model: string): Promise<boolean> {
  if (thread) return attempt("set_model", { thread, model });
  useNewThread.setState({ model });
  return true;
}

export function changeEffort(thread: ThreadId | null, effort: Effort | null): void {
  if (thread) void attempt("set_effort", { thread, effort });
  else useNewThread.setState({ effort });
}
