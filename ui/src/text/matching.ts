import type { Fragment } from "../generated/api";

/** The text with each word of the query marked, or nothing if one of them is missing. Case does not count. */
export function matchWords(text: string, query: string): Fragment[] | undefined {
  const words = (query.match(/[^\s"]+/g) ?? []).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (words.length === 0) return [{ text, matched: false }];
  if (!words.every((word) => new RegExp(word, "iu").test(text))) return undefined;
  const anyWord = new RegExp(`(${words.sort((a, b) => b.length - a.length).join("|")})`, "iu");
  return text.split(anyWord).map((piece, at) => ({ text: piece, matched: at % 2 === 1 }));
}
