import type { CheckStatus } from "../../generated/api";

export const receipts = {
  title: "Checks",
  summary: {
    passed: "Checks passed",
    failed: "Checks failed",
    stale: "Checks stale",
    notRun: "Checks not run",
  } satisfies Record<CheckStatus, string>,
  unknown: "Checks unknown",
  meaning: {
    passed: "Every check passed on the files as they are now.",
    failed: "A check failed on the files as they are now.",
    stale: "Files have changed since a check last ran.",
    notRun: "A check has not run on these files.",
  } satisfies Record<CheckStatus, string>,
  status: { passed: "passed", failed: "failed", stale: "stale", notRun: "not run" } satisfies Record<
    CheckStatus,
    string
  >,
  none: "No checks yet. A check is a command that judges the project, such as its tests.",
  untrusted: "This project's settings name checks, which do nothing until you trust it.",
  runAll: "Run checks",
  runOne: (name: string) => `Run the check ${name}`,
  remove: (name: string) => `Remove the check ${name}`,
  skipped: (reason: string) => `Skipped: ${reason}`,
  ended: "ended before it finished",
  content: "Content",
  earlierContent: "Earlier content",
  outputOf: (name: string) => `Output of the check ${name}`,
  showOutput: "Output",
  suggested: "Suggested checks",
  suggestedBy: (name: string, file: string) => `${name}, from ${file}`,
  add: "Add",
  addOne: (name: string) => `Add the check ${name}`,
  addOwn: "Add a check…",
  nameField: "Check name",
  nameExample: "test",
  commandField: "Check command",
  commandExample: "npm test",
  replaces: "This takes the place of the check with that name.",
  save: "Save check",
};
