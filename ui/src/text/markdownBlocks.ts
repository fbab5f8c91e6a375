export interface Block {
  /** The number of its first line, which stays the same while the text grows. */
  line: number;
  source: string;
}

const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)])(?:\s|$)/;
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:/;

/** Cuts Markdown into pieces that parse the same alone, so that streaming parses only the last one again. */
export function splitBlocks(markdown: string): Block[] {
  const blocks: Block[] = [];
  let fence: string | undefined;
  let afterBlank = false;
  let inList = false;

  for (const [index, line] of markdown.split("\n").entries()) {
    // A link definition or a footnote can be used from any block.
    if (!fence && DEFINITION.test(line)) return [{ line: 0, source: markdown }];

    const isItem = !fence && LIST_ITEM.test(line);
    const last = blocks.at(-1);
    if (!last || (!fence && afterBlank && /^\S/.test(line) && !(inList && isItem))) {
      blocks.push({ line: index, source: line });
      inList = false;
    } else {
      last.source += `\n${line}`;
    }

    inList ||= isItem;
    afterBlank = line.trim() === "";
    if (!fence) fence = FENCE.exec(line)?.[1];
    else if (line.trim().startsWith(fence) && /^(`+|~+)$/.test(line.trim())) fence = undefined;
  }
  return blocks;
}
