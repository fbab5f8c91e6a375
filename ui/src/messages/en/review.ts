import type { FileChange } from "../../generated/api";
import { count, number } from "./numbers";

export const diff = {
  added: (lines: number) => `+${number(lines)}`,
  removed: (lines: number) => `−${number(lines)}`,
  hunkAt: (line: number) => `Line ${number(line)}`,
  unterminated: "No line ending at the end of the file",
  omitted: (lines: number) => `${count(lines, "more line")} not shown, because this is too long.`,
  noLines: "No lines changed.",
};

export const review = {
  list: "Changed files",
  uncommitted: "Uncommitted",
  layout: "Diff layout",
  unified: "Unified",
  split: "Split",
  collapseAll: "Collapse all files",
  expandAll: "Expand all files",
  includeAll: "Include all files",
  include: (path: string) => `Include ${path}`,
  diffOf: (path: string) => `Diff of ${path}`,
  view: (path: string) => `Open ${path}`,
  renamedFrom: (path: string) => `Renamed from ${path}`,
  change: {
    added: "new",
    modified: "modified",
    deleted: "deleted",
    renamed: "renamed",
    conflicted: "conflict",
  } satisfies Record<FileChange, string>,
  binary: "This is a binary file, so there are no lines to show.",
  tooLarge: (size: string) => `This file is too large to compare (${size}).`,
  repository: "This is a Git repository of its own. Open it as a project to review it.",
  omittedFiles: (files: number) => `${count(files, "more changed file")} not listed, and left out of a commit.`,
  clean: "No uncommitted changes",
  cleanHint: "Edits appear here as they happen, whether the agent makes them or you do.",
  noRepository: "Not a Git repository",
  noRepositoryHint: "The agent can still work here. Run git init in this folder to review and commit its changes.",
  failed: "The changes could not be read",
  message: "Commit message",
  commit: "Commit",
  selection: (chosen: number, all: number) =>
    chosen === all ? count(all, "file") : `${number(chosen)} of ${count(all, "file")}`,
  selectionOn: (files: string, branch: string) => `${files} on ${branch}`,
  needsMessage: "Write a commit message first.",
  needsFiles: "Tick at least one file.",
  committing: "Committing and running your hooks…",
  committed: "Committed",
  refused: "Git did not make the commit. Your message is kept.",
  output: "Output of Git and its hooks",
};

export const files = {
  readOnly: "Read-only",
  empty: "This file is empty.",
  failed: "This file could not be opened",
  content: "File content",
};
