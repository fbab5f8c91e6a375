import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

interface Props {
  /** Its height until it has been drawn once. */
  estimate: number;
  /** Draw it in the first frame, without waiting to learn where it is. */
  eager: boolean;
  onNear?: () => void;
  children: () => ReactNode;
}

const MARGIN = "1200px 0px";

/** Draws its content only while that is close to the visible part of the enclosing `Scroller`. */
export function Nearby({ estimate, eager, onNear, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(eager);
  const [measured, setMeasured] = useState<number>();

  const moved = useEffectEvent(({ isIntersecting, boundingClientRect }: IntersectionObserverEntry) => {
    if (isIntersecting) onNear?.();
    else if (near && boundingClientRect.height > 0) setMeasured(boundingClientRect.height);
    setNear(isIntersecting);
  });

  useEffect(() => {
    if (!box.current) return undefined;
    const root = box.current.closest("[data-scroller]");
    const observer = new IntersectionObserver((entries) => entries.slice(-1).forEach(moved), {
      root,
      rootMargin: MARGIN,
    });
    observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={box} style={near ? undefined : { height: measured ?? estimate }}>
      {near && children()}
    </div>
  );
}
