import { useState } from "react";
import { Failed, Loading } from "../../components/Empty";
import { Scroller } from "../../components/Scroller";
import type { Place, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useLatest } from "../../state/latest";
import { useRemembered } from "../../state/memory";
import { draftOf, type PlanDraft } from "./form/draft";
import { PlanForm } from "./form/PlanForm";
import { ImportDialog } from "./ImportDialog";
import { LatestPlan } from "./LatestPlan";
import { NoPlan } from "./NoPlan";
import { hasTeam, TeamSection } from "./team/TeamSection";
import "./plan.css";

const drafts = new Map<ThreadId, PlanDraft | null>();

export default function PlanTab({ place: { thread } }: { place: Place }) {
  return thread ? <ThreadPlan key={thread} thread={thread} /> : <NoPlan thread={null} />;
}

function ThreadPlan({ thread }: { thread: ThreadId }) {
  const { update: plans, error, retry } = useLatest("watch_plans", { thread });
  const team = useLatest("watch_team", { thread });
  const [draft, setDraft] = useRemembered(drafts, thread);
  const [importing, setImporting] = useState(false);
  const [opened, setOpened] = useState(false);
  if (error) return <Failed title={t.plans.failed} error={error} onRetry={retry} />;
  if (!plans) return <Loading />;

  const { latest } = plans;
  const revision = plans.revisions.at(-1);
  if (draft && revision)
    return <PlanForm thread={thread} draft={draft} latest={revision.number} takesFocus={opened} onChange={setDraft} />;

  const teamSection = (team.error || hasTeam(team.update)) && <TeamSection thread={thread} watched={team} />;
  const noPlan = <NoPlan thread={thread} onImport={() => setImporting(true)} />;
  return (
    <>
      {latest && revision ? (
        <LatestPlan
          thread={thread}
          plans={plans}
          plan={latest}
          revision={revision}
          team={teamSection}
          onEdit={() => {
            setOpened(true);
            setDraft(draftOf(latest, revision.number));
          }}
          onImport={() => setImporting(true)}
        />
      ) : teamSection ? (
        <Scroller className="plan" label={t.plans.label}>
          {teamSection}
          {noPlan}
        </Scroller>
      ) : (
        noPlan
      )}
      {importing && <ImportDialog thread={thread} onClose={() => setImporting(false)} />}
    </>
  );
}
