export interface Block {
  /** Where it begins in the text, which stays the same while that grows. */
  start: number;
  source: string;
}

const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})/;
const LIST_ITEM = /^(?:[-*+]|\d+[.)])(?:\s|$)/;
const DEFINITION = /^ {0,3}\[[^\]\n]+\]:/;

/** Cuts Markdown into pieces that parse the same alone, so that streaming parses only the last one again. */
export function splitBlocks(markdown: string): Block[] {
  return splitAfter([], 0, markdown);
}

/** A `splitBlocks` for a text that mostly grows. It reads again only the end of what it has seen. */
export function createSplitter(): (markdown: string) => Block[] {
  let seen = "";
  let blocks: Block[] = [];
  return (markdown) => {
    // The last block can still join the one before it, as when "2" becomes a list's "2. b".
    const open = markdown.startsWith(seen) ? blocks.at(-2) : undefined;
    blocks = open ? splitAfter(blocks.slice(0, -2), open.start, markdown) : splitBlocks(markdown);
    seen = markdown;
    return blocks;
  };
}

/** `from` is the start of a block, and `settled` are those before it. */
function splitAfter(settled: Block[], from: number, markdown: string): Block[] {
  const blocks: Block[] = [];
  let start = from;
  let fence: string | undefined;
  let afterBlank = false;
  let inList = false;

  for (const line of markdown.slice(from).split("\n")) {
    // A link definition or a footnote can be used from any block.
    if (!fence && DEFINITION.test(line)) return [{ start: 0, source: markdown }];

    const isItem = !fence && LIST_ITEM.test(line);
    const last = blocks.at(-1);
    if (!last || (!fence && afterBlank && /^\S/.test(line) && !(inList && isItem))) {
      blocks.push({ start, source: line });
      inList = false;
    } else {
      last.source += `\n${line}`;
    }

    start += line.length + 1;
    inList ||= isItem;
    afterBlank = line.trim() === "";
    if (!fence) fence = FENCE.exec(line)?.[1];
    else if (line.trim().startsWith(fence) && /^(`+|~+)$/.test(line.trim())) fence = undefined;
  }
  return [...settled, ...blocks];
}
