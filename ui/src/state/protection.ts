import { useQuery } from "@tanstack/react-query";
import { call } from "../bridge/call";
import type { ApiError, Confinement, Mode, ProjectId, Protection } from "../generated/api";
import { useAccess } from "./access";

/** What confines the agent's commands, given the machine, the settings and the mode. */
export interface InForce extends Protection {
  level: Confinement;
  /** What keeps the machine's sandbox from being used, if anything does. */
  setAsideBy: "fullMode" | "settings" | null;
  /** How many rules let a command run outside it. */
  exceptions: number;
}

interface Known {
  /** Unset until the engine has said, and when it cannot. */
  inForce: InForce | undefined;
  error: ApiError | null;
}

/** With no mode, it is what holds in every mode but Full. */
export function useProtection(project: ProjectId | null, mode?: Mode): Known {
  // The engine tries the sandbox once.
  const machine = useQuery({ queryKey: ["protection"], queryFn: () => call("protection", null), staleTime: Infinity });
  const access = useAccess(project);
  const error = machine.error ?? access.error;
  if (error || !machine.data || !access.data) return { inForce: undefined, error };

  const { kind } = machine.data;
  const setAsideBy = mode === "full" ? "fullMode" : access.data.safety.sandbox ? null : "settings";
  const level = setAsideBy || kind === "none" ? "unsandboxed" : kind === "landlock" ? "partlySandboxed" : "sandboxed";
  const exceptions = access.data.rules.filter((rule) => rule.kind === "unsandboxed" && rule.inForce).length;
  return { inForce: { ...machine.data, level, setAsideBy, exceptions }, error };
}
