import { type MouseEvent, type ReactNode, useRef } from "react";
import { ARMING_MS } from "../../components/useArmed";
import { useOnMove } from "./useOnMove";

/** Drops a click that lands just after its content has moved, as that was aimed at something else. */
export function Steady({ children }: { children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  const movedAt = useRef(0);
  useOnMove(box, () => {
    movedAt.current = Date.now();
  });

  function guard(event: MouseEvent) {
    const byPointer = event.detail > 0;
    if (byPointer && Date.now() - movedAt.current < ARMING_MS) event.stopPropagation();
  }

  return (
    <div ref={box} onClickCapture={guard}>
      {children}
    </div>
  );
}
