import type { DiffLine, Hunk } from "../../generated/api";

export interface Line extends DiffLine {
  /** Its place among the hunk's old lines and among its new ones. */
  old?: number;
  new?: number;
  /** The line it replaces, or that replaces it. */
  counterpart?: string;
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
      waiting[0].counterpart = line.text;
      line.counterpart = waiting[0].text;
      firstUnpaired++;
    } else {
      firstUnpaired = pairs.push([line.kind === "context" ? line : undefined, line]);
    }
  }
  return { lines, pairs };
}
