import type { Calls, ChangedFile, Diff, FileDiff, HunkFacts, Review } from "../../src/generated/api";
import { changed } from "./views";

type Replies = { [Name in keyof Calls]?: (input: Calls[Name]["input"]) => Calls[Name]["output"] };
type Changes = Extract<Review, { type: "changes" }>;

/** What the fake engine answers for the Review and Files tabs, unless a test says otherwise. */
export const reviewDefaults = {
  file_diff: () => textDiff({ added: 0, removed: 0, hunks: [], omittedLines: 0 }),
  diff_lines: ({ first, count }) => Array.from({ length: count }, (_, offset) => `line ${first + offset}`),
  place_comments: () => [],
  proposed_text: () => "",
  suggest_commit_message: () => "",
  list_folder: () => ({ entries: [], omitted: 0 }),
  read_file: () => ({ lines: [], omittedLines: 0, version: "v1" }),
  save_file: () => "v2",
} satisfies Replies;

export function changes(files: ChangedFile[] = [], more: Partial<Changes> = {}): Changes {
  const rest = { branch: "main", base: null, inRepository: true, omittedFiles: 0, version: "all1", comments: [] };
  return { type: "changes", files, ...rest, ...more };
}

export function changedFile(path: string, more: Partial<ChangedFile> = {}): ChangedFile {
  return { ...changed(path), staged: "none", ...more };
}

/** Its hunks are named h1, h2 and so on. */
export function textDiff(diff: Diff, more: Partial<HunkFacts> = {}, newLines = 0): FileDiff {
  const facts = diff.hunks.map(
    (_, index): HunkFacts => ({ id: `h${index + 1}`, staged: "none", kept: null, steps: [], ...more }),
  );
  return { type: "text", diff, facts, newLines };
}
