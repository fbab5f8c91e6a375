import { createContext, createElement, Fragment, type ReactNode, useContext } from "react";
import type { Shown } from "../generated/api";
import { t } from "../messages";
import { codePointLabel, hasInvisible, splitAtInvisible } from "../text/invisible";
import { spanKind, spanLabel, splitAtSpans } from "../text/spans";

/** Inside it, invisible characters are drawn by their code. */
export const RevealInvisible = createContext(false);

/** Draws the engine's text, with each span as a chip. */
export function ShownText({ text }: { text: Shown }): ReactNode {
  const reveal = useContext(RevealInvisible);
  const pieces = reveal ? splitAtSpans(text).flatMap(splitAtInvisible) : splitAtSpans(text);
  return createElement(Fragment, null, ...pieces.map((piece) => draw(piece, reveal)));
}

function draw(piece: string, reveal: boolean): ReactNode {
  const kind = spanKind(piece);
  if (kind) {
    return (
      <span className="chip" data-kind={kind} title={t.spans[kind]}>
        {spanLabel(kind)}
      </span>
    );
  }
  if (!reveal || !hasInvisible(piece)) return piece;
  return (
    <span className="chip" data-kind="invisible" title={t.spans.invisible}>
      {codePointLabel(piece)}
    </span>
  );
}
