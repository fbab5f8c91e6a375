import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { drawInTurn } from "./drawQueue";

interface Props {
  /** Its height until it has been drawn once. */
  estimate: number;
  /** Draw it in the first frame, without waiting to learn where it is. */
  eager: boolean;
  onNear?: () => void;
  children: () => ReactNode;
}

const MARGIN = "1200px 0px";

const scrollerOf = (box: Element) => box.closest("[data-scroller]");

/** Draws its content only while that is close to the visible part of the enclosing `Scroller`. */
export function Nearby({ estimate, eager, onNear, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState(eager);
  const [measured, setMeasured] = useState<number>();
  const leaveQueue = useRef<() => void>(undefined);

  const moved = useEffectEvent(({ target, isIntersecting, boundingClientRect }: IntersectionObserverEntry) => {
    leaveQueue.current?.();
    if (!isIntersecting) {
      if (drawn && boundingClientRect.height > 0) setMeasured(boundingClientRect.height);
      setDrawn(false);
      return;
    }
    onNear?.();
    // It may be about to be taken out.
    if (drawn) setDrawn(true);
    else leaveQueue.current = drawInTurn({ box: target, scroller: scrollerOf(target), draw: () => setDrawn(true) });
  });

  useEffect(() => {
    if (drawn) leaveQueue.current?.();
  }, [drawn]);

  useEffect(() => {
    if (!box.current) return undefined;
    const observer = new IntersectionObserver((entries) => entries.slice(-1).forEach(moved), {
      root: scrollerOf(box.current),
      rootMargin: MARGIN,
    });
    observer.observe(box.current);
    return () => {
      observer.disconnect();
      leaveQueue.current?.();
    };
  }, []);

  return (
    <div ref={box} style={drawn ? undefined : { height: measured ?? estimate }}>
      {drawn && children()}
    </div>
  );
}
