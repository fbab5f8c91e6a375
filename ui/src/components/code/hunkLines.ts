import type { DiffLine, Hunk } from "../../generated/api";

export interface Line extends DiffLine {
  /** Its place among the hunk's old lines and among its new ones. */
  old?: number;
  new?: number;
  /** What differs from the line it replaces, or that replaces it. */
  changed?: [from: number, to: number];
}

export type Pair = [old: Line | undefined, next: Line | undefined];

/** The hunk's lines one under another, and side by side. */
export function layOut(hunk: Hunk): { lines: Line[]; pairs: Pair[] } {
  let [old, next] = [0, 0];
  const lines = hunk.lines.map(
    (line): Line => ({
      ...line,
      old: line.kind === "added" ? undefined : old++,
      new: line.kind === "removed" ? undefined : next++,
    }),
  );

  const pairs: Pair[] = [];
  let firstUnpaired = 0;
  for (const line of lines) {
    const waiting = pairs[firstUnpaired];
    if (line.kind === "removed") {
      pairs.push([line, undefined]);
    } else if (line.kind === "added" && waiting?.[0]) {
      waiting[1] = line;
      markChange(waiting[0], line);
      firstUnpaired++;
    } else {
      firstUnpaired = pairs.push([line.kind === "context" ? line : undefined, line]);
    }
  }
  return { lines, pairs };
}

const WORD = /[\p{L}\p{M}\p{N}_]+|./gsu;
const LONGEST_COMPARED = 1000;

/** Marks what lies between the words both lines start with and those both end with, if the lines are alike. */
function markChange(removed: Line, added: Line): void {
  const longest = Math.max(removed.text.length, added.text.length);
  if (longest > LONGEST_COMPARED) return;
  const [a, b] = [removed.text.match(WORD) ?? [], added.text.match(WORD) ?? []];
  const head = commonStart(a, b);
  const tail = commonStart(a.slice(head.length).reverse(), b.slice(head.length).reverse());
  const [before, after] = [head.join(""), tail.join("")];
  const indent = before.length - before.trimStart().length;
  if ((before.length - indent + after.length) * 3 < longest - indent) return;
  for (const line of [removed, added]) line.changed = [before.length, line.text.length - after.length];
}

function commonStart(a: string[], b: string[]): string[] {
  const differs = a.findIndex((word, index) => word !== b[index]);
  return differs < 0 ? a : a.slice(0, differs);
}
