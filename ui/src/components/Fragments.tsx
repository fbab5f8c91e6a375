import type { Fragment } from "../generated/api";
import { positioned } from "./positioned";
import { ShownText } from "./ShownText";

/** Text with the parts that matched a search marked. */
export function Fragments({ fragments }: { fragments: Fragment[] }) {
  return positioned(fragments).map(([position, { text, matched }]) =>
    matched ? (
      <mark key={position} className="match">
        <ShownText text={text} />
      </mark>
    ) : (
      <ShownText key={position} text={text} />
    ),
  );
}
