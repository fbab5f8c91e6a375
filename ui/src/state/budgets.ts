import { useQuery } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { SetBudget, ThreadId } from "../generated/api";
import { isRunning, useOverview } from "./overview";
import { queryClient } from "./queries";

const REFRESH_MS = { running: 1000, idle: 10_000 };

/** No stream carries spending, so a view that shows it asks again for as long as it is open. */
export function useSpending(thread: ThreadId | null) {
  const running = useOverview(({ threads }) => threads.some(isRunning));
  return useQuery({
    queryKey: ["spending", thread],
    queryFn: () => call("spending", { thread }),
    refetchInterval: running ? REFRESH_MS.running : REFRESH_MS.idle,
    gcTime: 0,
  });
}

export async function setBudget(budget: SetBudget): Promise<void> {
  await call("set_budget", budget);
  await queryClient.invalidateQueries({ queryKey: ["spending"] });
}
