import { useEffect, useState } from "react";
import { cachedTokens, highlight } from "./jobs";
import type { Language } from "./languages";
import type { Token } from "./protocol";

const NONE: Token[][] = [];

/**
 * The colours of each line, as far as they are known.
 *
 * When the code changes, the old colours stay until new ones arrive, so check a line with `tokensFor`.
 */
export function useTokens(code: string, language: Language | undefined): Token[][] {
  const [lines, setLines] = useState(() => (language && cachedTokens(language, code)) ?? NONE);

  useEffect(() => {
    if (!language || !code) return undefined;
    const cached = cachedTokens(language, code);
    if (cached) return setLines(cached);
    return highlight(language, code, (next) => setLines((old) => next.concat(old.slice(next.length))));
  }, [code, language]);

  return lines;
}

/** Tokens that spell exactly `text`. Whatever the colours say, the text shown is always the real one. */
export function tokensFor(text: string, tokens: Token[] | undefined): Token[] {
  const known = tokens?.map((token) => token.text).join("");
  if (!tokens || !known || !text.startsWith(known)) return [{ text }];
  return known === text ? tokens : [...tokens, { text: text.slice(known.length) }];
}
