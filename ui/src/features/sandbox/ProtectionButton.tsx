import { ShieldQuestionMark } from "lucide-react";
import { lazy } from "../../components/lazy";
import { PopoverButton } from "../../components/PopoverButton";
import { SHIELDS } from "../../components/shields";
import type { ProjectId, ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { useModel } from "../../state/models";
import { useMode } from "../../state/modes";
import { useProtection } from "../../state/protection";
import { agentName } from "../../text/otherAgents";
import "./sandbox.css";

const ProtectionPopover = lazy(() => import("./ProtectionPopover"));

/** What confines the commands of the open thread, or of the next new one. */
export function ProtectionButton({ project, status }: { project: ProjectId; status: ThreadStatus | null }) {
  const mode = useMode(status);
  const { inForce, error } = useProtection(project, mode);
  const agent = agentName(useModel(status));
  const confinement = agent === undefined ? inForce?.level : "unsandboxed";
  const Icon = confinement ? SHIELDS[confinement] : ShieldQuestionMark;
  const level = confinement ? t.protection.level[confinement] : error ? t.protection.unknown : t.protection.checking;
  return (
    <PopoverButton
      look="quiet"
      className="protection-button"
      data-level={confinement}
      aria-label={t.protection.button(level)}
      title={t.protection.button(level)}
      popover={(anchored) => <ProtectionPopover project={project} mode={mode} agent={agent} {...anchored} />}
    >
      <Icon />
      {confinement && <span>{level}</span>}
    </PopoverButton>
  );
}
