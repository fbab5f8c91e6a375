import type { Virtualizer } from "@tanstack/react-virtual";
import { useContext, useEffectEvent, useLayoutEffect } from "react";
import type { ItemId } from "../../generated/api";
import { type Row, rowIndexOf } from "./rows";
import { Watched } from "./watched";

const MARKED_MS = 3000;

/** Goes to the search hit, and returns it for as long as it is marked. */
export function useFound(
  list: Virtualizer<HTMLElement, Element>,
  rows: Row[],
  stopFollowing: () => void,
): { item: ItemId; index: number } | null {
  const { useThread } = useContext(Watched);
  const found = useThread((open) => open.found);
  const hit = found && { item: found.item, index: Math.max(0, rowIndexOf(rows, found.item)) };

  const goThere = useEffectEvent(() => {
    stopFollowing();
    if (hit)
      list.scrollToIndex(hit.index, {
        align: "center",
        onSettled: (reached) => reached && showStart(list.scrollElement),
      });
  });

  useLayoutEffect(() => {
    if (!found) return undefined;
    goThere();
    const timer = setTimeout(() => useThread.setState({ found: null }), MARKED_MS);
    return () => clearTimeout(timer);
  }, [found, useThread]);

  return hit;
}

/** A row can be taller than the view, and the hit can be one line of it. */
function showStart(view: HTMLElement | null): void {
  const row = view?.querySelector<HTMLElement>("[data-found]");
  if (!view || !row || row.offsetHeight <= view.clientHeight) return;
  const line = row.querySelector("[data-found]");
  if (line) line.scrollIntoView({ block: "center" });
  else row.scrollIntoView({ block: "start" });
}
