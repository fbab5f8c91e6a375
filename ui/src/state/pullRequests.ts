import { queryOptions } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { ThreadId } from "../generated/api";
import { queryClient } from "./queries";

export const PULL_REFRESH_MS = 60_000;

/** Each read of one that exists is a request to GitHub, so a view that opens uses a recent one. */
export function pullQuery(thread: ThreadId) {
  return queryOptions({
    queryKey: ["github", "pull", thread],
    queryFn: () => call("pull_request", { thread }),
    staleTime: ({ state }) => (state.data ? PULL_REFRESH_MS : 0),
  });
}

/** As far as is known. A read that fails has found one, since only then is GitHub asked. */
export function hasPullRequest(thread: ThreadId): boolean {
  const state = queryClient.getQueryState(pullQuery(thread).queryKey);
  return Boolean(state?.data ?? state?.error);
}
