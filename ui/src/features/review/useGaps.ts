import { useState } from "react";
import { call } from "../../bridge/call";
import type { Diff, DiffSide, Hunk, Shown } from "../../generated/api";
import type { LoadedDiff } from "../../state/review";
import { showError } from "../../state/toasts";

/** The unchanged lines before a hunk, or after the last. */
export interface Gap {
  /** What has been revealed at its top and at its bottom. */
  top: Hunk | undefined;
  bottom: Hunk | undefined;
  hidden: number;
  reveal: (end: End, count: number) => void;
}

type End = "top" | "bottom";
type Revealed = Record<`${number}:${End}`, Hunk | undefined>;

/** The number of the line after the hunk's last. */
export function endOf({ oldStart, newStart, lines }: Hunk, side: DiffSide): number {
  const other = side === "old" ? "added" : "removed";
  return (side === "old" ? oldStart : newStart) + lines.filter(({ kind }) => kind !== other).length;
}

/** One more than there are hunks. What was revealed is forgotten when the diff changes. */
export function useGaps(loaded: LoadedDiff, { hunks, omittedLines }: Diff, newLines: number): Gap[] {
  const [state, setState] = useState<{ of: LoadedDiff; revealed: Revealed }>();
  const revealed = state?.of === loaded ? state.revealed : {};

  return [...hunks, undefined].map((next, index) => {
    const previous = hunks[index - 1];
    const start = previous ? endOf(previous, "new") : 1;
    const shift = previous ? endOf(previous, "old") - start : 0;
    const end = next ? next.newStart : omittedLines > 0 || newLines === 0 ? start : newLines + 1;
    const [top, bottom] = [revealed[`${index}:top`], revealed[`${index}:bottom`]];
    const [from, to] = [start + (top?.lines.length ?? 0), bottom?.newStart ?? end];

    function reveal(at: End, count: number) {
      const first = at === "top" ? from : to - count;
      call("diff_lines", { file: loaded.source, first, count }).then((texts: Shown[]) => {
        const fresh = texts.map((text) => ({ kind: "context" as const, text, unterminated: false }));
        const lines = at === "top" ? [...(top?.lines ?? []), ...fresh] : [...fresh, ...(bottom?.lines ?? [])];
        const newStart = at === "top" ? start : first;
        const hunk: Hunk = { heading: "", oldStart: newStart + shift, newStart, lines };
        setState((old) => ({
          of: loaded,
          revealed: { ...(old?.of === loaded && old.revealed), [`${index}:${at}`]: hunk },
        }));
      }, showError);
    }
    return { top, bottom, hidden: Math.max(0, to - from), reveal };
  });
}
