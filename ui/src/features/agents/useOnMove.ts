import { type RefObject, useEffectEvent, useLayoutEffect } from "react";

/** Calls back when the box has been pushed or pulled to another place within its parent. */
export function useOnMove(box: RefObject<HTMLElement | null>, onMove: () => void): void {
  const moved = useEffectEvent(onMove);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element?.parentElement) return undefined;
    const spot = () => `${element.offsetLeft},${element.offsetTop}`;
    let last = spot();
    const observer = new ResizeObserver(() => {
      if (spot() !== last) moved();
      last = spot();
    });
    observer.observe(element.parentElement);
    return () => observer.disconnect();
  }, [box]);
}
