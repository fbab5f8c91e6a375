import type { ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { useModeOffers } from "../../state/modes";
import type { MessageSlot } from "../../state/sending";
import { MODE_NAMES, SLASH_COMMANDS } from "../../text/intent";

export interface SlashCommand {
  /** What follows the slash. */
  name: string;
  argument: string;
  hint: string;
}

const WITHOUT_THREAD = ["mode", "permissions", "check", "verify", "checkpoint"] as const;

/** The commands that start with what was typed. After `/mode` and a space, they are the modes. */
export function useSlashCommands(project: ProjectId, slot: MessageSlot, typed: string): SlashCommand[] {
  const modes = useModeOffers(project);
  if (!typed.startsWith("/")) return [];
  const names = slot.type === "thread" ? SLASH_COMMANDS : WITHOUT_THREAD;
  const commands = typed.startsWith("/mode ")
    ? modes.map(({ mode, hint }) => ({ name: `mode ${MODE_NAMES[mode]}`, argument: "", hint }))
    : names.map((name) => ({ name, ...t.completion.command[name] }));
  return commands.filter(({ name }) => `/${name}`.startsWith(typed));
}
