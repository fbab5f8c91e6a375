import type { ProtectionKind } from "../../generated/api";
import { t } from "../../messages";
import type { InForce } from "../../state/protection";

type Fact = keyof typeof t.protection.fact;

const MOUNTS: Fact[] = ["writes", "readOnly", "hidden", "network"];

const FACTS: Record<ProtectionKind | "fullMode", { holds: Fact[]; lacks: Fact[] }> = {
  bubblewrapAndLandlock: { holds: MOUNTS, lacks: [] },
  bubblewrap: { holds: MOUNTS, lacks: ["noLandlock"] },
  landlock: { holds: ["writes", "credentials"], lacks: ["openWorkspace", "portsOnly", "sharedPorts", "noSockets"] },
  seatbelt: { holds: ["writes", "readOnly", "credentials", "network"], lacks: ["untested", "sharedPorts"] },
  none: { holds: ["asks", "denyRules"], lacks: ["everything", "sharedPorts"] },
  fullMode: { holds: ["denyRules"], lacks: ["everything", "sharedPorts"] },
};

/** The protection in words: what it is, what it covers and what it does not. */
export function describeProtection({ kind, level, setAsideBy, exceptions }: InForce) {
  const { holds, lacks } = FACTS[setAsideBy === "settings" ? "none" : (setAsideBy ?? kind)];
  const words = (facts: Fact[]) => facts.map((fact) => t.protection.fact[fact]);
  const excepted = exceptions > 0 && level !== "unsandboxed" ? [t.protection.exceptions(exceptions)] : [];
  return {
    lead: setAsideBy
      ? { fullMode: t.protection.full, settings: t.protection.off }[setAsideBy]
      : t.protection.kind[kind],
    holds: words(holds),
    lacks: [...words(lacks), ...excepted],
  };
}
