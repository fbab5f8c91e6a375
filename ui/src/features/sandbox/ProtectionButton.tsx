import { ShieldQuestionMark } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Button } from "../../components/Button";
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
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const mode = useMode(status);
  const { inForce, error } = useProtection(project, mode);
  const agent = agentName(useModel(status));
  const confinement = agent === undefined ? inForce?.level : "unsandboxed";
  const Icon = confinement ? SHIELDS[confinement] : ShieldQuestionMark;
  const level = confinement ? t.protection.level[confinement] : error ? t.protection.unknown : t.protection.checking;
  return (
    <>
      <Button
        look="quiet"
        className="protection-button"
        data-level={confinement}
        aria-label={t.protection.button(level)}
        title={t.protection.button(level)}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        <Icon />
        {confinement && <span>{level}</span>}
      </Button>
      <Suspense>
        {anchor && (
          <ProtectionPopover
            project={project}
            mode={mode}
            agent={agent}
            anchor={anchor}
            onClose={() => setAnchor(null)}
          />
        )}
      </Suspense>
    </>
  );
}
