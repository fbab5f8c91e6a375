import { diffArrays } from "diff";

export type Stretch = [from: number, to: number];

const WORD = /[\p{L}\p{M}\p{N}_]+|\s+|./gsu;
const LONGEST_COMPARED = 1000;
const MOST_CHANGED_WORDS = 60;

/** The words that only one side of a pair of lines has. None if the lines are not alike. */
export function changedWords(removed: string, added: string, side: "removed" | "added"): Stretch[] {
  if (Math.max(removed.length, added.length) > LONGEST_COMPARED) return [];
  const parts = diffArrays(removed.match(WORD) ?? [], added.match(WORD) ?? [], { maxEditLength: MOST_CHANGED_WORDS });
  const text = side === "removed" ? removed : added;
  const stretches: Stretch[] = [];
  let [at, shared] = [0, 0];
  for (const part of parts ?? []) {
    const words = part.value.join("");
    if (part[side]) {
      const last = stretches.at(-1);
      // Changed words with only a space between them read better as one stretch.
      if (last && text.slice(last[1], at).trim() === "") last[1] = at + words.length;
      else stretches.push([at, at + words.length]);
    } else if (part.added || part.removed) continue;
    else shared += ink(words);
    at += words.length;
  }
  return shared * 3 < Math.max(ink(removed), ink(added)) ? [] : stretches;
}

function ink(text: string): number {
  return text.replace(/\s/g, "").length;
}
