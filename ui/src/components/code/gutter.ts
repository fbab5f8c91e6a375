import type { CSSProperties } from "react";

/** Makes the gutter as wide as the highest line number. */
export function gutterFor(lastLine: number): CSSProperties & { "--digits": number } {
  return { "--digits": Math.max(2, String(lastLine).length) };
}
