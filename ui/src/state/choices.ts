import { create } from "zustand";
import type { Effort, Mode, ThreadId } from "../generated/api";
import { attempt } from "./toasts";

/** What the next new thread starts with. No model means the default one. */
export const useNewThread = create<{ model: string | null; effort: Effort | null; mode: Mode }>(() => ({
  model: null,
  effort: null,
  mode: "ask",
}));

/** With no thread, it is the choice for the next new one. Resolves to whether it was accepted. */
export async function changeMode(thread: ThreadId | null, mode: Mode): Promise<boolean> {
  if (thread) return attempt("set_mode", { thread, mode });
  useNewThread.setState({ mode });
  return true;
}

export async function changeModel(thread: ThreadId | null, model: string): Promise<boolean> {
  if (thread) return attempt("set_model", { thread, model });
  useNewThread.setState({ model });
  return true;
}

export function changeEffort(thread: ThreadId | null, effort: Effort | null): void {
  if (thread) void attempt("set_effort", { thread, effort });
  else useNewThread.setState({ effort });
}
