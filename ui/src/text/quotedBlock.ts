import type { Shown } from "../generated/api";

/** The engine ends some of the user's messages with JSON between these tags. */
const BLOCKS = { "from-the-page": pageLines, findings: findingLines };

/** Parts such a message into its words, and its block as plain lines. Any other is all words. */
export function splitQuote(text: Shown): { words: Shown; quote: Shown } {
  for (const [tag, linesOf] of Object.entries(BLOCKS)) {
    const [opening, closing] = [`\n<${tag}>\n`, `\n</${tag}>`];
    const at = text.lastIndexOf(opening);
    const lines = at >= 0 && text.endsWith(closing) && linesOf(text.slice(at + opening.length, -closing.length));
    if (lines) return { words: text.slice(0, at), quote: lines.join("\n") };
  }
  return { words: text, quote: "" };
}

/** Every field of each finding, since the agent was told them all. */
function findingLines(objects: string): Shown[] | undefined {
  try {
    const findings: object[] = JSON.parse(`[${objects.replaceAll("\n}\n{", "},{")}]`);
    const line = ([name, value]: [string, unknown]) =>
      `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`;
    return findings.flatMap((finding) => ["", ...Object.entries(finding).map(line)]).slice(1);
  } catch {
    return undefined;
  }
}

/** A block with any other key is not taken, since the quote would hide what the agent was told. */
function pageLines(json: string): Shown[] | undefined {
  try {
    const { page, selector, errors, ...rest }: Record<string, unknown> = JSON.parse(json);
    if (Object.keys(rest).length > 0 || (selector === undefined) === (errors === undefined)) return undefined;
    const lines: unknown[] = [page, ...(Array.isArray(errors) ? errors : [selector])];
    return lines.every((line) => typeof line === "string") ? lines : undefined;
  } catch {
    return undefined;
  }
}
