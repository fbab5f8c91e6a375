import { type ComponentProps, useLayoutEffect, useRef } from "react";
import "./growing-textarea.css";

/** Past this much text the box is at its full height anyway. */
const MIRRORED_CHARACTERS = 4000;

/**
 * A hidden copy of the text sizes the box.
 *
 * The copy is laid out apart and only its height is passed on, or WebKit would lay out and paint the whole window on each key.
 */
export function GrowingTextarea({ className = "", ...rest }: ComponentProps<"textarea"> & { value: string }) {
  const copy = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new text is the signal
  useLayoutEffect(() => fitRoom(copy.current), [rest.value]);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(() => fitRoom(copy.current));
    if (copy.current) sizes.observe(copy.current);
    return () => sizes.disconnect();
  }, []);
  return (
    <div className={`growing ${className}`}>
      <div className="growing-room">
        <div ref={copy} className="growing-copy" data-text={rest.value.slice(0, MIRRORED_CHARACTERS)} />
      </div>
      <textarea rows={1} {...rest} />
    </div>
  );
}

function fitRoom(copy: HTMLElement | null): void {
  if (copy?.parentElement) copy.parentElement.style.height = `${copy.getBoundingClientRect().height}px`;
}
