import type { Shown } from "../generated/api";
import { Scroller } from "./Scroller";
import { ShownText } from "./ShownText";

/** Plain text with its own line breaks, in a box that scrolls. */
export function TextBox({ className, label, text }: { className: string; label: string; text: Shown }) {
  return (
    <Scroller className={className} label={label}>
      <pre>
        <ShownText text={text} />
      </pre>
    </Scroller>
  );
}
