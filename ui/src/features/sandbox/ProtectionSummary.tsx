import { Check, type LucideIcon, TriangleAlert } from "lucide-react";
import { Loading } from "../../components/Empty";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { SHIELDS } from "../../components/shields";
import type { Mode, ProjectId, Shown } from "../../generated/api";
import { t } from "../../messages";
import { useProtection } from "../../state/protection";
import { describeProtection } from "./facts";

export function ProtectionSummary({ project, mode }: { project: ProjectId; mode?: Mode }) {
  const { inForce, error } = useProtection(project, mode);
  if (!inForce) {
    return (
      <div className="protection">
        {error ? <ErrorNotice error={error} /> : <Loading text={t.protection.checking} />}
      </div>
    );
  }

  const { level, problem, setAsideBy } = inForce;
  const { lead, holds, lacks } = describeProtection(inForce);
  const Icon = SHIELDS[level];
  const lacking = level === "unsandboxed" ? t.protection.exposedHeading : t.protection.weakerHeading;
  return (
    <div className="protection" data-level={level}>
      <div className="protection-head">
        <span>
          <Icon />
        </span>
        <div>
          <h2>{t.protection.level[level]}</h2>
          <p className="dim">{lead}</p>
        </div>
      </div>
      <Facts heading={t.protection.protectedHeading} icon={Check} tone="passed" facts={holds} />
      <Facts heading={lacking} icon={TriangleAlert} tone="warning" facts={lacks} />
      {problem && !setAsideBy && (
        <div>
          <h3>{t.protection.problem}</h3>
          <p className="protection-problem">
            <ShownText text={problem} />
          </p>
        </div>
      )}
    </div>
  );
}

/** Treadle's sandbox does not hold another agent, whatever the machine and the mode. */
export function AgentSummary({ agent }: { agent: Shown }) {
  return (
    <div className="protection" data-level="unsandboxed">
      <div className="protection-head">
        <span>
          <SHIELDS.unsandboxed />
        </span>
        <div>
          <h2>{t.protection.level.unsandboxed}</h2>
          <p className="dim">
            <ShownText text={t.otherAgents.outside(agent)} />
          </p>
        </div>
      </div>
      <p>{t.otherAgents.limits}</p>
    </div>
  );
}

interface FactsProps {
  heading: string;
  icon: LucideIcon;
  tone: "passed" | "warning";
  facts: string[];
}

function Facts({ heading, icon: Icon, tone, facts }: FactsProps) {
  if (facts.length === 0) return null;
  return (
    <div>
      <h3>{heading}</h3>
      <ul aria-label={heading} data-tone={tone}>
        {facts.map((fact) => (
          <li key={fact}>
            <Icon />
            {fact}
          </li>
        ))}
      </ul>
    </div>
  );
}
