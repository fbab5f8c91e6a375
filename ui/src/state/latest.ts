import { useEffect, useState } from "react";
import { subscribe } from "../bridge/subscribe";
import type { ApiError, Streams } from "../generated/api";

type Replacing =
  | "watch_jobs"
  | "watch_job_output"
  | "watch_preview"
  | "watch_extensions"
  | "watch_plans"
  | "watch_team"
  | "watch_findings"
  | "watch_memory"
  | "watch_remote"
  | "watch_schedules";

export interface Latest<Update> {
  /** Null until the first one. */
  update: Update | null;
  error: ApiError | null;
  retry: () => void;
}

/** The streams that take no input. */
const WHOLE: Replacing[] = ["watch_remote", "watch_schedules"];

/** Follows, for one view, a stream whose updates replace each other. Without an input that it needs, it follows nothing. */
export function useLatest<Name extends Replacing>(
  name: Name,
  input: Streams[Name]["input"] | null,
): Latest<Streams[Name]["update"]> {
  const [attempts, setAttempts] = useState(0);
  const key = JSON.stringify([name, input, attempts]);
  const [seen, setSeen] = useState<{ key: string; update?: Streams[Name]["update"]; error?: ApiError }>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for the name and the input
  useEffect(() => {
    if (input === null && !WHOLE.includes(name)) return undefined;
    return subscribe(
      name,
      input as Streams[Name]["input"],
      (update) => setSeen({ key, update }),
      (error) => setSeen({ key, error }),
    );
  }, [key]);
  const own = seen?.key === key ? seen : undefined;
  return { update: own?.update ?? null, error: own?.error ?? null, retry: () => setAttempts(attempts + 1) };
}
