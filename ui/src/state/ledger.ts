import { useQuery } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { ListApprovals } from "../generated/api";

/** Only the page on screen is kept. */
export function useApprovals(page: ListApprovals) {
  return useQuery({ queryKey: ["approvals", page], queryFn: () => call("list_approvals", page), gcTime: 0 });
}
