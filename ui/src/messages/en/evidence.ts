import { count, number } from "./numbers";

export const browser = {
  title: "Browser",
  resultOf: (action: string) => `What was observed after ${action}`,
  script: "Script",
  screenshotOf: (action: string) => `Enlarge the screenshot: ${action}`,
};

export const evidence = {
  verify: "Verify",
  of: (name: string) => `Evidence for ${name}`,
  steps: "Steps",
  assertion: "Assertion",
  passed: "Passed",
  failed: "Failed",
  notReached: "Not reached",
  observedAt: (step: number) => `What was observed at step ${number(step)}`,
  progress: (passed: number, all: number) => `${number(passed)} of ${count(all, "step")} passed`,
  console: (lines: number) => `Console · ${count(lines, "line")}`,
  consoleLabel: "Console output",
  quietConsole: "The console was empty.",
  verifications: "Verifications",
  verificationsHint: "These do not count until they are kept as checks.",
  inBrowser: "In a browser",
  replay: (name: string) => `Replay the verification ${name}`,
  remove: (name: string) => `Remove the verification ${name}`,
  keep: "Keep as a check",
  keepOne: (name: string) => `Keep as a check: ${name}`,
};
