import { useQuery } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { isRemote } from "../../bridge/transport";
import type { ProjectId, Shown } from "../../generated/api";
import { t } from "../../messages";
import { useModeOffers } from "../../state/modes";
import type { MessageSlot } from "../../state/sending";
import { MODE_NAMES, REMOTE_COMMANDS, SLASH_COMMANDS } from "../../text/intent";
import { isAgentModel } from "../../text/otherAgents";
import { spellOut } from "../../text/spans";

export interface SlashCommand {
  /** What follows the slash. */
  name: string;
  argument: Shown;
  hint: Shown;
}

const WITHOUT_THREAD = [
  "mode",
  "permissions",
  "check",
  "verify",
  "checkpoint",
  "extensions",
  "mcp",
  "skills",
  "hooks",
] as const;

/** The commands that start with what was typed. After `/mode` and a space, they are the modes. */
export function useSlashCommands(project: ProjectId, slot: MessageSlot, model: string, typed: string): SlashCommand[] {
  const modes = useModeOffers(project);
  // Another agent gets none of Treadle's skills.
  const added = useAddedCommands(project, /^\/\S*$/.test(typed) && !isAgentModel(model));
  if (!typed.startsWith("/")) return [];
  const all = slot.type === "thread" ? SLASH_COMMANDS : WITHOUT_THREAD;
  const names = all.filter((name) => !isRemote() || REMOTE_COMMANDS.includes(name));
  const commands = typed.startsWith("/mode ")
    ? modes.map(({ mode, hint }) => ({ name: `mode ${MODE_NAMES[mode]}`, argument: "", hint }))
    : [...names.map((name) => ({ name, ...t.completion.command[name] })), ...added];
  // One that is typed in full comes first, so that Enter runs it and not a longer one.
  const isWhole = ({ name }: SlashCommand) => Number(`/${name}` === typed);
  return commands.filter(({ name }) => `/${name}`.startsWith(typed)).sort((a, b) => isWhole(b) - isWhole(a));
}

/** Skills, commands and MCP prompts. They are read anew each time they become wanted. */
function useAddedCommands(project: ProjectId, wanted: boolean): SlashCommand[] {
  const { data } = useQuery({
    queryKey: ["slashCommands", project],
    queryFn: () => call("list_slash_commands", { project }),
    enabled: wanted,
  });
  if (!wanted || !data) return [];
  return data
    .filter(({ name }) => !SLASH_COMMANDS.some((builtIn) => builtIn === name))
    .map(({ name, argument, description }) => ({ name: spellOut(name), argument, hint: description }));
}
