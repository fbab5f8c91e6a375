import { type ReactNode, useState } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import type { Plan, PlanRevision, Plans, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { showCheckpoint } from "../../state/timeline";
import { ApproveDialog, type Proposal } from "./ApproveDialog";
import { Directions } from "./Directions";
import { EditCards } from "./EditCards";
import { PlanFoot } from "./PlanFoot";
import { PlanToolbar } from "./PlanToolbar";
import { Progress } from "./Progress";
import { Prose } from "./Prose";
import { Revisions } from "./Revisions";

const choices = new Map<ThreadId, number>();

interface Props {
  thread: ThreadId;
  plans: Plans;
  plan: Plan;
  revision: PlanRevision;
  team: ReactNode;
  onEdit: () => void;
  onImport: () => void;
}

export function LatestPlan({ thread, plans, plan, revision: { number, checkpoint }, team, onEdit, onImport }: Props) {
  const { approval, cards, codeHasMoved, revisions } = plans;
  const [choice = 0, choose] = useRemembered(choices, thread);
  const chosen = choice < plan.directions.length ? choice : 0;
  const direction = plan.directions[chosen];
  /** The plan as it was when the question was put, so that a yes covers no command that came later. */
  const [proposal, setProposal] = useState<Proposal>();
  const approved = approval?.revision === number;

  return (
    <>
      <PlanToolbar thread={thread} title={plan.title} revision={number} approved={approved} onImport={onImport} />
      <Scroller className="plan" label={t.plans.label}>
        {codeHasMoved && !approved && (
          <Notice tone="warning" text={t.plans.moved}>
            {checkpoint && !isRemote() && (
              <Button onClick={() => showCheckpoint(checkpoint)}>{t.plans.showCheckpoint}</Button>
            )}
          </Notice>
        )}
        {cards.length > 0 && <EditCards thread={thread} cards={cards} latest={number} />}
        <Prose text={plan.summary} />
        {!approved && <Directions directions={plan.directions} chosen={chosen} onChoose={choose} />}
        {approval && <Progress thread={thread} approval={approval} latest={number} />}
        {team}
        <Revisions thread={thread} revisions={revisions} approved={approval?.revision} />
      </Scroller>
      <PlanFoot
        thread={thread}
        revision={number}
        onEdit={onEdit}
        onApprove={direction && !approved ? () => setProposal({ revision: number, chosen, direction }) : undefined}
      />
      {proposal && <ApproveDialog thread={thread} proposal={proposal} onClose={() => setProposal(undefined)} />}
    </>
  );
}
