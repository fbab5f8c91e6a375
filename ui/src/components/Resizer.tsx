import { type KeyboardEvent, type PointerEvent, useRef } from "react";

const KEY_STEP = 32;
const EDGES = {
  left: { size: "offsetWidth", pointer: "clientX", room: "innerWidth", grow: "ArrowLeft", shrink: "ArrowRight" },
  top: { size: "offsetHeight", pointer: "clientY", room: "innerHeight", grow: "ArrowUp", shrink: "ArrowDown" },
} as const;

interface Props {
  /** Of its parent, whose other edge is the window's. */
  edge: keyof typeof EDGES;
  className: string;
  label: string;
  least: number;
  saved: number | null;
  onDrag: (size: number) => void;
  onSave: (size: number | null) => void;
}

/** The layout keeps room for the thread, so the size that is saved after a drag is the one that the parent really got. */
export function Resizer({ edge, className, label, least, saved, onDrag, onSave }: Props) {
  const { size, pointer, room, grow, shrink } = EDGES[edge];
  const line = useRef<HTMLHRElement>(null);
  const now = () => line.current?.parentElement?.[size] ?? least;
  const bounded = (wanted: number) => Math.round(Math.max(least, wanted));

  function drag(event: PointerEvent) {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onDrag(bounded(window[room] - event[pointer]));
  }

  function moveByArrow({ key }: KeyboardEvent) {
    if (key === grow || key === shrink) onSave(bounded(now() + (key === grow ? KEY_STEP : -KEY_STEP)));
  }

  return (
    <hr
      ref={line}
      className={className}
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === "left" ? "vertical" : "horizontal"}
      aria-valuemin={least}
      aria-valuemax={window[room]}
      aria-valuenow={saved ?? least}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onPointerUp={() => onSave(now())}
      onDoubleClick={() => onSave(null)}
      onKeyDown={moveByArrow}
    />
  );
}
