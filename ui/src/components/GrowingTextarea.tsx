import type { ComponentProps } from "react";
import "./growing-textarea.css";

/** Past this much text the box is at its full height anyway. */
const MIRRORED_CHARACTERS = 4000;

/** A hidden copy of the text sizes the box, so it also follows a change of width with no measuring. */
export function GrowingTextarea({ className = "", ...rest }: ComponentProps<"textarea"> & { value: string }) {
  return (
    <div className={`growing ${className}`} data-text={rest.value.slice(0, MIRRORED_CHARACTERS)}>
      <textarea rows={1} {...rest} />
    </div>
  );
}
