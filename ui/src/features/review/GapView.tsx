import { ArrowDownFromLine, ArrowUpFromLine } from "lucide-react";
import { EAGER_LINES } from "../../components/code/Chunks";
import { HunkBody, type HunkBodyProps } from "../../components/code/HunkBody";
import { t } from "../../messages";
import type { Gap } from "./useGaps";

const STEP = 20;
const MOST_AT_ONCE = 2000;

interface Props extends Omit<HunkBodyProps, "hunk" | "eagerLines"> {
  gap: Gap;
  first: boolean;
  last: boolean;
}

export function GapView({ gap: { top, bottom, hidden, reveal }, first, last, ...drawing }: Props) {
  const all = Math.min(hidden, MOST_AT_ONCE);
  const [below, above] = [t.review.showBelow(STEP), t.review.showAbove(STEP)];
  return (
    <>
      {top && <HunkBody hunk={top} eagerLines={EAGER_LINES} {...drawing} />}
      {hidden > 0 && (
        <div className="context-gap">
          {hidden > STEP && !first && (
            <button type="button" aria-label={below} title={below} onClick={() => reveal("top", STEP)}>
              <ArrowDownFromLine />
            </button>
          )}
          {hidden > STEP && !last && (
            <button type="button" aria-label={above} title={above} onClick={() => reveal("bottom", STEP)}>
              <ArrowUpFromLine />
            </button>
          )}
          <button type="button" className="spacer" onClick={() => reveal(first ? "bottom" : "top", all)}>
            {t.review.showLines(all)}
          </button>
        </div>
      )}
      {bottom && <HunkBody hunk={bottom} eagerLines={EAGER_LINES} {...drawing} />}
    </>
  );
}
