import type { Shown } from "../generated/api";

const OPENING = "\n<from-the-page>\n";
const CLOSING = "\n</from-the-page>";

/** Parts a message sent from the preview into its words and what the page said. Any other is all words. */
export function splitFromPage(text: Shown): { words: Shown; quote: Shown } {
  const at = text.lastIndexOf(OPENING);
  const lines = at >= 0 && text.endsWith(CLOSING) && linesOf(text.slice(at + OPENING.length, -CLOSING.length));
  return lines ? { words: text.slice(0, at), quote: lines.join("\n") } : { words: text, quote: "" };
}

/** A block with any other key is not taken, since the quote would hide what the agent was told. */
function linesOf(json: string): Shown[] | undefined {
  try {
    const { page, selector, errors, ...rest }: Record<string, unknown> = JSON.parse(json);
    if (Object.keys(rest).length > 0 || (selector === undefined) === (errors === undefined)) return undefined;
    const lines: unknown[] = [page, ...(Array.isArray(errors) ? errors : [selector])];
    return lines.every((line) => typeof line === "string") ? lines : undefined;
  } catch {
    return undefined;
  }
}
