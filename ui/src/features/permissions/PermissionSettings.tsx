import { useState } from "react";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { RuleList } from "../../components/RuleList";
import { Select } from "../../components/Select";
import type { Project, ProjectId, RuleRow } from "../../generated/api";
import { t } from "../../messages";
import { refreshAccess, useAccess, useAccessCommand } from "../../state/access";
import { useOverview } from "../../state/overview";
import { AddRule } from "./AddRule";
import { TrustStatus } from "./TrustStatus";
import "./permissions.css";

/** `project` is the one it opens with. */
export default function PermissionSettings({ project: open }: { project: Project }) {
  const projects = useOverview((overview) => overview.projects);
  const [chosen, setChosen] = useState<ProjectId | null>(open.id);
  const project = projects.find(({ id }) => id === chosen);
  const id = project?.id ?? null;
  const { data, error } = useAccess(id);
  const access = error ? undefined : data;
  const options = [
    ...projects.map((one) => ({ value: one.id, label: one.name })),
    { value: null, label: t.permissions.allProjects },
  ];

  return (
    <>
      <section>
        <div className="beside">
          <h2 className="spacer">{t.permissions.project}</h2>
          <Select label={t.permissions.project} options={options} value={id} onChange={setChosen} />
        </div>
        {error && <Failed title={t.permissions.failed} error={error} onRetry={refreshAccess} />}
        {!error && !access && <Loading />}
        {access && project && <TrustStatus key={id} project={project} trust={access.trust} />}
        {access?.safeMode && <Notice tone="warning" text={t.protection.safeMode} hint={t.protection.safeModeHint} />}
        {access && access.locks.length > 0 && (
          <Notice
            tone="note"
            text={t.permissions.locked}
            hint={access.locks.map((lock) => t.permissions.lock[lock]).join("\n")}
          />
        )}
      </section>
      {access && <Rules key={id} project={id} rules={access.rules} />}
      {access && <AddRule project={id} locked={access.locks.includes("rules")} />}
    </>
  );
}

function Rules({ project, rules }: { project: ProjectId | null; rules: RuleRow[] }) {
  const revoke = useAccessCommand("revoke_rule");
  return (
    <section>
      <div>
        <h2>{t.permissions.rules}</h2>
        <p className="dim">{project ? t.permissions.rulesHint : t.permissions.everywhereHint}</p>
      </div>
      {revoke.error && <ErrorNotice error={revoke.error} />}
      {rules.length === 0 ? (
        <p className="rows dim">{t.permissions.noRules}</p>
      ) : (
        <RuleList label={t.permissions.rules} rules={rules} onRevoke={(rule) => revoke.mutate({ project, rule })} />
      )}
    </section>
  );
}
