import type { ExportFormat, ExtensionKind, MessageKind, Mode } from "../generated/api";
import { t } from "../messages";

export const SLASH_COMMANDS = [
  "compact",
  "btw",
  "recap",
  "export",
  "mode",
  "add-dir",
  "permissions",
  "rewind",
  "check",
  "verify",
  "checkpoint",
  "fork",
  "extensions",
  "mcp",
  "skills",
  "hooks",
] as const;

/** What follows `/mode`, from the most careful mode to the least. */
export const MODE_NAMES: Record<Mode, string> = {
  plan: "plan",
  ask: "ask",
  acceptEdits: "accept-edits",
  auto: "auto",
  full: "full",
};

export const MODES = Object.keys(MODE_NAMES) as Mode[];

const PAGES = { extensions: "instructions", mcp: "server", skills: "skill", hooks: "hook" } as const;

/** What the text in the composer asks for. */
export type Intent =
  | { type: "message"; kind: MessageKind; text: string }
  | { type: "aside"; question: string | null }
  | { type: "export"; format: ExportFormat }
  | { type: "mode"; mode: Mode }
  | { type: "addFolder" }
  | { type: "permissions" }
  | { type: "extensions"; page: ExtensionKind }
  | { type: "rewind" }
  | { type: "checkpoint"; title: string }
  | { type: "fork" }
  | { type: "incomplete"; hint: string };

/** The commands that a remote client can use. */
export const REMOTE_COMMANDS: readonly string[] = ["compact", "mode", "check", "verify"];

export function worksRemotely(intent: Intent): boolean {
  if (intent.type === "message") return intent.kind !== "shell";
  return intent.type === "incomplete" || (intent.type === "mode" && intent.mode !== "full");
}

/** A Markdown image also starts with an exclamation mark. */
export function isShell(text: string): boolean {
  return text.startsWith("!") && !text.startsWith("![");
}

/** Only a command's whole name makes a command, so a path such as `/export/data` is an ordinary message. */
export function intentOf(text: string): Intent {
  if (isShell(text)) {
    const command = text.slice(1).trim();
    return command ? { type: "message", kind: "shell", text: command } : incomplete(t.composer.needsCommand);
  }
  const [head = "", name] = /^\/([a-z-]+)(?:\s|$)/.exec(text) ?? [];
  const rest = text.slice(head.length).trim();
  const command = SLASH_COMMANDS.find((one) => one === name);
  switch (command) {
    case "compact":
      return { type: "message", kind: "compact", text: rest };
    case "btw":
      return rest ? { type: "aside", question: rest } : incomplete(t.composer.needsQuestion);
    case "recap":
      return rest ? incomplete(t.composer.recapAlone) : { type: "aside", question: null };
    case "export":
      if (/^(|md|markdown)$/i.test(rest)) return { type: "export", format: "markdown" };
      return /^json$/i.test(rest) ? { type: "export", format: "json" } : incomplete(t.composer.exportFormats);
    case "mode": {
      const mode = MODES.find((one) => one.toLowerCase() === rest.toLowerCase().replace(/[ -]/g, ""));
      return mode ? { type: "mode", mode } : incomplete(t.composer.modeNames(Object.values(MODE_NAMES)));
    }
    case "add-dir":
      return rest ? incomplete(t.composer.addDirAlone) : { type: "addFolder" };
    case "permissions":
      return rest ? incomplete(t.composer.permissionsAlone) : { type: "permissions" };
    case "rewind":
      return rest ? incomplete(t.composer.rewindAlone) : { type: "rewind" };
    case "check":
      return { type: "message", kind: "check", text: rest };
    case "verify":
      return rest
        ? { type: "message", kind: "prompt", text: `/verify ${rest}` }
        : incomplete(t.composer.needsBehaviour);
    case "checkpoint":
      return { type: "checkpoint", title: rest };
    case "fork":
      return rest ? incomplete(t.composer.forkAlone) : { type: "fork" };
    case "extensions":
    case "mcp":
    case "skills":
    case "hooks":
      return rest ? incomplete(t.composer.extensionsAlone(command)) : { type: "extensions", page: PAGES[command] };
    case undefined:
      return { type: "message", kind: "prompt", text };
  }
}

/** A message as the user would type it. A bisect, a launch or feedback on a plan cannot be typed, and is described. */
export function asTyped(kind: MessageKind, text: string): string {
  const { bisect, launch } = t.queue;
  const feedback = t.plans.feedback.queued;
  return { prompt: "", shell: "!", compact: "/compact ", check: "/check ", bisect, launch, feedback }[kind] + text;
}

function incomplete(hint: string): Intent {
  return { type: "incomplete", hint };
}
