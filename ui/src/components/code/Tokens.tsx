import { Fragment } from "react";
import type { Token } from "../../highlight/protocol";
import { tokensFor } from "../../highlight/useTokens";
import { positioned } from "../positioned";
import { ShownText } from "../ShownText";
import type { Stretch } from "./changedWords";

interface Props {
  text: string;
  tokens: Token[] | undefined;
  /** The parts of the line to emphasise, in order. */
  changed?: Stretch[];
}

/** One line of code, in colour where the colours are known. */
export function Tokens({ text, tokens, changed }: Props) {
  const all = tokensFor(text, tokens);
  if (!changed?.length) return draw(all);
  return (
    <>
      {changed.map(([from, to], index) => (
        <Fragment key={from}>
          {draw(slice(all, changed[index - 1]?.[1] ?? 0, from))}
          <mark>{draw(slice(all, from, to))}</mark>
        </Fragment>
      ))}
      {draw(slice(all, changed.at(-1)?.[1] ?? 0, text.length))}
    </>
  );
}

function draw(tokens: Token[]) {
  return positioned(tokens).map(([position, { text, color }]) =>
    color ? (
      <span key={position} style={{ color }}>
        <ShownText text={text} />
      </span>
    ) : (
      <ShownText key={position} text={text} />
    ),
  );
}

function slice(tokens: Token[], from: number, to: number): Token[] {
  let end = 0;
  return tokens.flatMap((token) => {
    const start = end;
    end += token.text.length;
    const text = token.text.slice(Math.max(0, from - start), Math.max(0, to - start));
    return text ? [{ ...token, text }] : [];
  });
}
