import { QueryClient, useMutation } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { ApiError, Calls } from "../generated/api";

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: ApiError;
  }
}

/** The engine is local, so nothing waits for the network or asks again by itself. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false, refetchOnReconnect: false },
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

/** A command whose progress and error a view shows in place. */
export function useCommand<Name extends keyof Calls>(name: Name) {
  return useMutation({ mutationFn: (input: Calls[Name]["input"]) => call(name, input) });
}
