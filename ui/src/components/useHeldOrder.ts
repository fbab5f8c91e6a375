import { useEffect, useMemo, useRef, useState } from "react";

const REST_MS = 1500;

/**
 * While the pointer moves over the list, its rows keep their places and only their content changes.
 * Rows come and go once the pointer rests, leaves or clicks.
 */
export function useHeldOrder<Entry extends { key: string }>(live: Entry[]) {
  const [held, setHeld] = useState<Entry[] | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** What a click does to the list is expected, and shows at once. */
  const freeUntil = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), []);

  const entries = useMemo(() => {
    if (!held || held === live) return live;
    const latest = new Map(live.map((entry) => [entry.key, entry]));
    return held.map((entry) => latest.get(entry.key) ?? entry);
  }, [held, live]);

  const release = () => setHeld(null);
  const pointer = {
    onPointerMove() {
      if (Date.now() < freeUntil.current) return;
      setHeld((current) => current ?? live);
      clearTimeout(timer.current);
      timer.current = setTimeout(release, REST_MS);
    },
    onPointerLeave: release,
    onClickCapture() {
      freeUntil.current = Date.now() + 500;
      release();
    },
  };
  return { entries, pointer };
}
