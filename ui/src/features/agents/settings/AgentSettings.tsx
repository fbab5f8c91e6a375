import { useQuery } from "@tanstack/react-query";
import { call } from "../../../bridge/call";
import { Failed, Loading } from "../../../components/Empty";
import type { Project } from "../../../generated/api";
import { t } from "../../../messages";
import { Profiles } from "./Profiles";
import { RunSettings } from "./RunSettings";
import { SetupCommand } from "./SetupCommand";
import { WorktreeList } from "./WorktreeList";
import "./settings.css";

export default function AgentSettings({ project }: { project: Project }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["agentSettings", project.id],
    queryFn: () => call("agent_settings", { project: project.id }),
    gcTime: 0,
  });
  if (!data && !error) return <Loading />;
  return (
    <>
      {error && (
        <section>
          <Failed title={t.agentSettings.failed} error={error} onRetry={refetch} />
        </section>
      )}
      {data && (
        <>
          <RunSettings maxRuns={data.maxRuns} onSaved={refetch} />
          <SetupCommand key={project.id} project={project} settings={data} onSaved={refetch} />
          <Profiles profiles={data.profiles} />
        </>
      )}
      <WorktreeList />
    </>
  );
}
