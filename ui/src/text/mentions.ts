import { LIMITS } from "../generated/api";

/** A mention that is being typed. It covers `from` to `to`, and the caret is inside it or at its end. */
export interface OpenMention {
  from: number;
  to: number;
  query: string;
}

/** An `@` straight after a Latin letter, a digit or the like belongs to an address. CJK text has no spaces before one. */
const BEFORE_CARET =
  /(?<![\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_.+\-/@`\\])@(?:"([^"\n]*)|([^\s"#]*))$/u;

export function mentionAt(text: string, caret: number): OpenMention | undefined {
  const match = BEFORE_CARET.exec(text.slice(Math.max(0, caret - LIMITS.queryChars), caret));
  if (!match) return undefined;
  const [typed, quoted, plain = ""] = match;
  const rest = (quoted === undefined ? /^[\w./-]*/ : /^(?:[^"\s]*")?/).exec(text.slice(caret))?.[0] ?? "";
  return { from: caret - typed.length, to: caret + rest.length, query: quoted ?? plain };
}

export interface Edit {
  text: string;
  caret: number;
}

/** A file's mention gets a space after it. A folder's keeps the caret after its slash, to go on from there. */
export function withMention(text: string, { from, to }: OpenMention, mention: string): Edit {
  const [before, after] = [text.slice(0, from) + mention, text.slice(to)];
  if (/\/"?$/.test(mention)) return { text: before + after, caret: before.length - (mention.endsWith('"') ? 1 : 0) };
  if (after.startsWith("#")) return { text: before + after, caret: before.length + after.search(/\s|$/) };
  return { text: before + (after.startsWith(" ") ? "" : " ") + after, caret: before.length + 1 };
}

/** Takes back the space after a mention that was just completed, once a line range follows it. */
export function withLinesJoined({ text, caret }: Edit, mention: string): Edit | undefined {
  if (!text.endsWith(`${mention} #L`, caret)) return undefined;
  const after = text.slice(caret);
  return { text: `${text.slice(0, caret - " #L".length)}#L${/^\S/.test(after) ? " " : ""}${after}`, caret: caret - 1 };
}
