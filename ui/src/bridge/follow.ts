import type { ApiError, Streams } from "../generated/api";
import { toApiError } from "./errors";
import { transport } from "./transport";

/**
 * Opens a stream that does work, exactly once, and follows it until the returned function is called.
 *
 * Each update replaces the last, so a gap loses nothing. Call it from what the user does, never from an effect.
 */
export function followOnce<Name extends "ask_aside" | "pull_model">(
  name: Name,
  input: Streams[Name]["input"],
  onUpdate: (update: Streams[Name]["update"]) => void,
  onError: (error: ApiError) => void,
): () => void {
  let live = true;
  const opened = transport()
    .open(name, input, ({ update }) => live && onUpdate(update))
    .catch((thrown: unknown) => {
      if (live) onError(toApiError(thrown));
    });
  return () => {
    if (!live) return;
    live = false;
    opened.then((close) => close?.()).catch(console.error);
  };
}
