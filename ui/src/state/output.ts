import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { ArtifactId, ThreadId } from "../generated/api";

/** Only the page on screen is kept. With `toEnd`, it is the last page from `offset` on. */
export function useOutputPage(thread: ThreadId, artifact: ArtifactId, offset: number, toEnd: boolean) {
  return useQuery({
    queryKey: ["output", thread, artifact, offset, toEnd],
    queryFn: async ({ signal }) => {
      for (let from = offset; ; ) {
        const page = await call("read_artifact", { thread, artifact, offset: from });
        if (!toEnd || page.next === null || page.next <= from || signal.aborted) return { ...page, from, toEnd };
        from = page.next;
      }
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
