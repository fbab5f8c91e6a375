import type { ComponentProps } from "react";

/** A box that scrolls, also by keyboard. `Nearby` measures its distance against it. */
export function Scroller({ label, ...rest }: ComponentProps<"section"> & { label: string }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls only a focused box by keyboard
  return <section aria-label={label} tabIndex={0} data-scroller {...rest} />;
}
