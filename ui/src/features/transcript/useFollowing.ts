import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

/** How close to the end counts as being there. */
const SLACK = 24;

/** Keeps a scroller at its end while the user is there, whether its content or its own size changes. */
export function useFollowing(scroller: RefObject<HTMLElement | null>, initially: boolean) {
  const [following, setFollowing] = useState(initially);
  const current = useRef(initially);
  const lastTop = useRef(0);

  const set = useCallback((value: boolean) => {
    current.current = value;
    setFollowing(value);
  }, []);

  const keepUp = useCallback(() => {
    const box = scroller.current;
    if (!box) return;
    if (box.scrollHeight <= box.clientHeight) set(true);
    if (!current.current) return;
    box.scrollTop = box.scrollHeight;
    lastTop.current = box.scrollTop;
  }, [scroller, set]);

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return undefined;
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };

    // Only a move upwards ends following: growth also leaves a gap below, until `keepUp` closes it.
    const scrolled = () => {
      const gap = box.scrollHeight - box.scrollTop - box.clientHeight;
      if (box.scrollTop < lastTop.current && gap > 2) set(false);
      else if (gap <= SLACK) set(true);
      lastTop.current = box.scrollTop;
    };
    // The wheel is heard before the scroll it causes, which new output could otherwise undo.
    const wheeled = ({ deltaY, target }: WheelEvent) => {
      const inner = target instanceof Element ? target.closest("[data-scroller]") : null;
      if (deltaY < 0 && box.scrollTop > 0 && (inner === box || !inner?.scrollTop)) set(false);
    };
    box.addEventListener("scroll", scrolled, options);
    box.addEventListener("wheel", wheeled, options);

    const sizes = new ResizeObserver(keepUp);
    sizes.observe(box);
    return () => {
      listening.abort();
      sizes.disconnect();
    };
  }, [scroller, set, keepUp]);

  const follow = useCallback(() => {
    set(true);
    keepUp();
  }, [set, keepUp]);

  return { following, follow, keepUp, leave: () => set(false) };
}
