import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  id: string;
  active: boolean;
  onActivate: () => void;
  onChoose: () => void;
  children: ReactNode;
}

/** A row of a list that a text field steers. The focus stays in the field. */
export function Option({ id, active, onActivate, onChoose, children }: Props) {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (active) row.current?.scrollIntoView({ block: "nearest" });
  }, [active]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the field has the keys
    <div
      ref={row}
      id={id}
      role="option"
      className="option"
      tabIndex={-1}
      aria-selected={active}
      onMouseDown={(event) => event.preventDefault()}
      // WebKit also reports a move when the list changes under a resting pointer.
      onMouseMove={({ movementX, movementY }) => (movementX || movementY) && onActivate()}
      onClick={onChoose}
    >
      {children}
    </div>
  );
}

/** The option that an arrow key leads to, going round at the ends. Nothing for any other key. */
export function optionAfterKey(key: string, active: number, options: number): number | undefined {
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  return step && options > 0 ? (active + step + options) % options : undefined;
}
