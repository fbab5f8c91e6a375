import { replaceEqualDeep } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import { subscribe } from "../bridge/subscribe";
import type { ApiError, ItemId, ItemPage, ThreadId, ThreadStatus, ThreadUpdate } from "../generated/api";
import { paceGrowth } from "./growth";
import { applyPatch, applySnapshot, compareIds } from "./items";

interface OpenThread {
  id: ThreadId | null;
  status: ThreadStatus | null;
  page: ItemPage;
  /** The first item of each page that had an older one put before it. */
  seams: ItemId[];
  /** Where the transcript opens, null being the bottom. It is unset until that item is loaded. */
  position: ItemId | null | undefined;
  older: "idle" | "loading" | ApiError;
  /** Older pages are being loaded to reach a search hit. */
  seeking: boolean;
  /** The search hit that the transcript goes to and marks. */
  found: { item: ItemId } | null;
  error: ApiError | null;
}

const CLOSED: OpenThread = {
  id: null,
  status: null,
  page: { items: [], hasOlder: false },
  seams: [],
  position: undefined,
  older: "idle",
  seeking: false,
  found: null,
  error: null,
};

/** How far back a saved position is looked for. */
const MOST_PAGES_TO_RESTORE = 50;

export type ThreadWatch = ReturnType<typeof createThreadWatch>;

/** Follows one thread at a time. */
export function createThreadWatch() {
  const useThread = create<OpenThread>(() => CLOSED);

  const paced = paceGrowth(show);
  let unsubscribe = () => {};
  /** Tells an answer meant for this subscription from one meant for an earlier one. */
  let generation = 0;

  function watchThread(id: ThreadId | null): void {
    unsubscribe();
    paced.drop();
    generation++;
    useThread.setState({ ...CLOSED, id });
    if (id)
      unsubscribe = subscribe("watch_thread", { thread: id }, paced.receive, (error) => useThread.setState({ error }));
  }

  function show(update: ThreadUpdate): void {
    const { page, status } = useThread.getState();
    if (update.type === "patch") {
      useThread.setState({ page: applyPatch(page, update), status: replaceEqualDeep(status, update.status ?? status) });
      return;
    }
    useThread.setState({ page: applySnapshot(page, update.page), status: update.status });
    if (!status) void restore(update.position);
  }

  async function restore(position: ItemId | null): Promise<void> {
    const mine = generation;
    for (let pages = 0; position && pages < MOST_PAGES_TO_RESTORE; pages++) {
      const first = useThread.getState().page.items[0];
      if (!first || compareIds(first.id, position) <= 0 || !(await loadOlder())) break;
    }
    if (mine === generation) useThread.setState({ position });
  }

  /** Resolves to whether a page was added. */
  async function loadOlder(): Promise<boolean> {
    const mine = generation;
    const { id, page, older } = useThread.getState();
    const before = page.items[0]?.id;
    if (!id || !before || !page.hasOlder || older === "loading") return false;

    useThread.setState({ older: "loading" });
    try {
      const { items, hasOlder } = await call("older_items", { thread: id, before });
      if (mine !== generation) return false;
      useThread.setState((now) =>
        now.page.items[0]?.id === before
          ? { older: "idle", page: { items: [...items, ...now.page.items], hasOlder }, seams: [...now.seams, before] }
          : { older: "idle" },
      );
      return true;
    } catch (error) {
      if (mine === generation) useThread.setState({ older: toApiError(error) });
      return false;
    }
  }

  return { useThread, watchThread, loadOlder };
}
