import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Area } from "../../generated/api";
import { DEVICES, usePreviewChoices } from "../../state/preview";

const MARGIN = 12;

/** Gives the frame a device's size, and scales it down until all of it shows. */
export function Stage({ children }: { children: ReactNode }) {
  const stage = useRef<HTMLDivElement>(null);
  const size = DEVICES[usePreviewChoices((choices) => choices.device)];
  const [room, setRoom] = useState({ width: 0, height: 0 });

  useLayoutEffect(() => {
    const box = stage.current;
    if (!box || !size) return undefined;
    const measure = () => setRoom({ width: box.clientWidth - 2 * MARGIN, height: box.clientHeight - 2 * MARGIN });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, [size]);

  const scale = size && Math.max(0.05, Math.min(1, room.width / size.width, room.height / size.height));
  const style = size ? { ...size, top: MARGIN, marginLeft: -size.width / 2, transform: `scale(${scale})` } : undefined;
  return (
    <div ref={stage} className="preview-stage">
      <div data-sized={size !== null} style={style}>
        {children}
      </div>
    </div>
  );
}

/** The stage never cuts the frame, so all of it is visible. */
export function areaOf(frame: HTMLIFrameElement): Area {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const { round } = Math;
  return { x: round(left), y: round(top), width: round(width), height: round(height), pageWidth: window.innerWidth };
}
