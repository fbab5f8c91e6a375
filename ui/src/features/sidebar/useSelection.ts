import { useCallback, useMemo, useRef, useState } from "react";
import type { ThreadId, ThreadRow } from "../../generated/api";

/** `range` takes the rows from the anchor to this one. `none` clears the selection, and makes this one the anchor. */
export type Select = (thread: ThreadId, how: "toggle" | "range" | "none") => void;

/** Several of the listed threads, to be acted on at once. One that leaves the list is no longer selected. */
export function useSelection(rows: ThreadRow[], open: ThreadId | null) {
  const [ids, setIds] = useState<ReadonlySet<ThreadId>>(new Set());
  const anchor = useRef<ThreadId | null>(null);
  const latest = useRef({ rows, open });
  latest.current = { rows, open };

  const select = useCallback<Select>((thread, how) => {
    const listed = latest.current.rows.map(({ id }) => id);
    if (how === "range") {
      anchor.current = [anchor.current, latest.current.open].find((id) => id && listed.includes(id)) ?? thread;
      const ends = [listed.indexOf(anchor.current), listed.indexOf(thread)];
      return setIds(new Set(listed.slice(Math.min(...ends), Math.max(...ends) + 1)));
    }
    anchor.current = thread;
    setIds((old) => {
      if (how === "none") return old.size > 0 ? new Set() : old;
      return new Set(old.has(thread) ? [...old].filter((id) => id !== thread) : [...old, thread]);
    });
  }, []);

  const selected = useMemo(() => (ids.size > 0 ? rows.filter(({ id }) => ids.has(id)) : []), [rows, ids]);
  return { selected, select, clear: useCallback(() => setIds(new Set()), []) };
}
