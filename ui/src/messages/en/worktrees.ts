import { count } from "./numbers";

export const worktrees = {
  place: "Works in",
  places: { checkout: "Project checkout", worktree: "New worktree" },
  placeHints: {
    checkout: "Edits the files that you have open",
    worktree: "A copy on its own branch, to merge later",
  },
  from: "from",
  base: "Base branch",
  checkedOut: "Checked out",
  withChanges: (files: number) => `Include ${count(files, "uncommitted file")}`,
  onlyOnCurrent: "Uncommitted changes can be included only on the branch that is checked out.",
  readingBranches: "Reading the branches…",
  noBranches: "This project has no Git branch to make a worktree from.",
};
