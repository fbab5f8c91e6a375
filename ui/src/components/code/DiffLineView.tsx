import { CircleSlash } from "lucide-react";
import { memo, useMemo } from "react";
import type { DiffSide } from "../../generated/api";
import type { Token } from "../../highlight/protocol";
import { t } from "../../messages";
import { changedWords } from "./changedWords";
import type { Line } from "./hunkLines";
import { Tokens } from "./Tokens";

export type PickLine = (side: DiffSide, number: number, extend: boolean) => void;

interface Props {
  line: Line;
  side: DiffSide;
  number: number;
  tokens: Token[] | undefined;
  marked?: boolean;
  onPick?: PickLine;
}

/** The number and the sign are drawn by CSS, so that neither is part of the text or of a copy. */
export const DiffLineView = memo(function DiffLineView({ line, side, number, tokens, marked, onPick }: Props) {
  const changed = useMemo(() => {
    const { kind, text, counterpart } = line;
    if (counterpart === undefined) return undefined;
    return kind === "removed" ? changedWords(text, counterpart, "removed") : changedWords(counterpart, text, "added");
  }, [line]);

  return (
    <div className="code-line" data-kind={line.kind} data-number={number} data-marked={marked || undefined}>
      {onPick && (
        <button
          type="button"
          className="code-pick"
          tabIndex={-1}
          aria-label={t.diff.commentOn(number, side === "old")}
          onClick={(event) => onPick(side, number, event.shiftKey)}
        />
      )}
      <code>
        <Tokens text={line.text} tokens={tokens} changed={changed} />
      </code>
      {line.unterminated && (
        <span className="code-unterminated" role="img" aria-label={t.diff.unterminated} title={t.diff.unterminated}>
          <CircleSlash />
        </span>
      )}
    </div>
  );
});
