import { useEffect } from "react";
import type { ThreadId } from "../generated/api";
import { attempt } from "../state/toasts";

/** Tells the engine what is on screen, so that it sends no notification about that. */
export function useInView(thread: ThreadId | null, inbox: boolean): void {
  useEffect(() => void attempt("set_in_view", { thread, inbox }), [thread, inbox]);
}
