import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { Hit, ItemId, ThreadId, WorkspaceId } from "../generated/api";
import { t } from "../messages";
import { hiddenThreadWatch, openHiddenThread } from "./hiddenThread";
import { compareIds } from "./items";
import { currentPlace, openThread } from "./navigation";
import { useOverview } from "./overview";
import { openThreadWatch } from "./thread";
import type { ThreadWatch } from "./threadWatch";
import { attempt, showToast } from "./toasts";
import { until } from "./until";

/** A reply belongs to its query, so a late one is never shown for a newer query. */
export function useHits(query: string) {
  return useQuery({
    queryKey: ["search", query],
    queryFn: () => call("search", { query }),
    enabled: query !== "",
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** With no query, nothing is asked. */
export function usePathMatches(workspace: WorkspaceId, query: string | undefined) {
  return useQuery({
    queryKey: ["paths", workspace, query],
    queryFn: () => call("complete_path", { workspace, query: query ?? "" }),
    enabled: query !== undefined,
    placeholderData: (last) => (query === undefined ? undefined : last),
    gcTime: 0,
  });
}

let lastOpened = 0;

/** Opens the hit's thread, wherever it is, and has the transcript go to its item. */
export async function openHit({ thread, item }: Pick<Hit, "thread" | "item">): Promise<void> {
  const mine = ++lastOpened;
  if (!(await attempt("reveal_thread", { thread }))) return;
  // A project that was closed comes with the next overview.
  const row = await until(useOverview, ({ projects, threads }) =>
    threads.find(({ id, project }) => id === thread && projects.some((listed) => listed.id === project)),
  );
  if (mine !== lastOpened) return;
  if (!row) return showToast({ kind: "error", text: t.palette.gone });
  openThread(row);
  if (item) await seek(openThreadWatch, thread, item, () => mine === lastOpened && currentPlace()?.thread === thread);
}

/** Goes to an item: of a listed thread in the window, and of a hidden one in its sheet. */
export function openItem(thread: ThreadId, item: ItemId): void {
  if (useOverview.getState().threads.some(({ id }) => id === thread)) {
    void openHit({ thread, item });
    return;
  }
  openHiddenThread(thread);
  void seek(hiddenThreadWatch, thread, item, () => hiddenThreadWatch.useThread.getState().id === thread);
}

async function seek(
  { useThread, loadOlder }: ThreadWatch,
  thread: ThreadId,
  item: ItemId,
  wanted: () => boolean,
): Promise<void> {
  const settled = () =>
    until(
      useThread,
      (open) => !wanted() || (open.id === thread && open.position !== undefined && open.older !== "loading"),
    );
  while ((await settled()) && wanted()) {
    const { page, older } = useThread.getState();
    const first = page.items[0];
    if (!first || !page.hasOlder || compareIds(first.id, item) <= 0)
      return useThread.setState({ found: { item }, seeking: false });
    useThread.setState({ seeking: true });
    // The transcript may have asked for the same page a moment ago.
    if (older !== "loading" && !(await loadOlder())) return;
  }
}
