import { Failed, Loading } from "../../components/Empty";
import type { Project } from "../../generated/api";
import { t } from "../../messages";
import { refreshAccess, useAccess } from "../../state/access";
import { Grants } from "./Grants";
import { ProtectionSummary } from "./ProtectionSummary";
import { SafetyFields } from "./SafetyFields";

export default function SandboxSettings({ project }: { project: Project }) {
  const { data: access, error } = useAccess(project.id);
  if (error) {
    return (
      <section>
        <Failed title={t.permissions.failed} error={error} onRetry={refreshAccess} />
      </section>
    );
  }
  if (!access) return <Loading />;
  return (
    <>
      <ProtectionSummary project={project.id} />
      <SafetyFields safety={access.safety} />
      <Grants project={project} access={access} />
    </>
  );
}
