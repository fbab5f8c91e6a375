import { CircleSlash } from "lucide-react";
import { memo } from "react";
import type { Token } from "../../highlight/protocol";
import { t } from "../../messages";
import type { Line } from "./hunkLines";
import { Tokens } from "./Tokens";

interface Props {
  line: Line;
  number: number;
  tokens: Token[] | undefined;
}

/** The number and the sign are drawn by CSS, so that neither is part of the text or of a copy. */
export const DiffLineView = memo(function DiffLineView({ line, number, tokens }: Props) {
  return (
    <div className="code-line" data-kind={line.kind} data-number={number}>
      <code>
        <Tokens text={line.text} tokens={tokens} changed={line.changed} />
      </code>
      {line.unterminated && (
        <span className="code-unterminated" role="img" aria-label={t.diff.unterminated} title={t.diff.unterminated}>
          <CircleSlash />
        </span>
      )}
    </div>
  );
});
