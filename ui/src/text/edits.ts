import { applyPatch, structuredPatch } from "diff";
import { type Shown, SPANS } from "../generated/api";
import { spellOut } from "./spans";

/**
 * The inverse of `spellOut` for a file that the user has edited.
 *
 * A file may itself hold the words that stand for a span. So a line that was not changed goes back exactly as it
 * came, and in the others only the kinds of span that the file had are restored.
 */
export function restoreEdited(original: Shown, edited: string): string {
  const marks = Object.values(SPANS).filter((mark) => original.includes(mark));
  if (marks.length === 0) return edited;
  const known = new Map(original.split("\n").map((line) => [spellOut(line), line]));
  const restore = (line: string) => marks.reduce((result, mark) => result.replaceAll(spellOut(mark), mark), line);
  return edited
    .split("\n")
    .map((line) => known.get(line) ?? restore(line))
    .join("\n");
}

const LONGEST_COMPARISON_MS = 200;

/** Makes the change from `base` to `mine` in `theirs` too. Nothing if the two changes overlap. */
export function mergeEdits(base: string, mine: string, theirs: string): string | undefined {
  const patch = structuredPatch("", "", `${base}\n`, `${mine}\n`, "", "", {
    context: 3,
    timeout: LONGEST_COMPARISON_MS,
  });
  const merged = patch && applyPatch(`${theirs}\n`, patch);
  return typeof merged === "string" ? merged.slice(0, -1) : undefined;
}
