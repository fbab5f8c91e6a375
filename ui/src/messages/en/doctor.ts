import type { ProbeArea, ProbeState } from "../../generated/api";
import { number } from "./numbers";

export const doctor = {
  title: "Doctor",
  intro: (project: string) => `Checks what Treadle relies on, on this computer and in ${project}.`,
  again: "Check again",
  thorough: "Run the thorough check",
  thoroughHint:
    "The thorough check also calls the default model, which costs a little, and starts each MCP server and agent.",
  checking: "Checking…",
  checkingThoroughly: "Checking. This can take up to two minutes…",
  failed: "The check could not run",
  none: "There was nothing to check.",
  summary: (failed: number, passed: number, notProbed: number) =>
    `${number(failed)} failed · ${number(passed)} passed · ${number(notProbed)} not probed`,
  state: { passed: "Passed", failed: "Failed", notProbed: "Not probed" } satisfies Record<ProbeState, string>,
  area: {
    settings: "Settings",
    git: "Git",
    sandbox: "Sandbox",
    keychain: "Keychain",
    provider: "Providers",
    browser: "Browser",
    extension: "Extensions",
  } satisfies Record<ProbeArea, string>,
  fix: "Fix:",
  bundle: "Support bundle",
  bundleHint:
    "A file to attach to a bug report, with versions, what passed and failed here, counts of threads, and Treadle's own log without its details. It holds no keys, prompts, paths or code. Nothing is sent.",
  saveBundle: "Save support bundle",
  bundleSaved: "The support bundle is saved.",
};
