import type { Shown } from "../generated/api";
import { t } from "../messages";

const PREFIX = "agent/";
const NAMES = new Map<string, string>(Object.entries(t.otherAgents.names));

/** The engine's name for a call of another agent that fits none of Treadle's tools. */
export const AGENT_CALL = "AgentCall";

/** Another agent takes the place of a model as `agent/NAME`. */
export function isAgentModel(model: string): boolean {
  return model.startsWith(PREFIX);
}

/** What people call the agent. Nothing for a model that is not one. */
export function agentName(model: Shown): Shown | undefined {
  if (!isAgentModel(model)) return undefined;
  const name = model.slice(PREFIX.length);
  return NAMES.get(name) ?? name;
}
