import { useState } from "react";
import { Button } from "../../components/Button";
import { useNow } from "../../components/useNow";
import type { PlanRevision, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { ago } from "../../text/quantities";
import { CompareDialog } from "./CompareDialog";
import { RevisionDialog } from "./RevisionDialog";

interface Props {
  thread: ThreadId;
  revisions: PlanRevision[];
  approved: number | undefined;
}

export function Revisions({ thread, revisions, approved }: Props) {
  const words = t.plans.revisions;
  const now = useNow();
  const [viewed, view] = useState<number>();
  const [compared, compare] = useState<number>();
  return (
    <section className="plan-section" aria-label={words.title}>
      <h3>{words.title}</h3>
      <ol className="rows">
        {revisions.toReversed().map(({ number, author, at }) => (
          <li key={number} className="plan-line">
            <span>{t.plans.revision(number)}</span>
            <span className="spacer truncate dim small">
              {words.author[author]} · {ago(now - at)}
            </span>
            {number === approved && (
              <span className="tag" data-tone="passed">
                {words.approved}
              </span>
            )}
            {number > 1 && (
              <Button look="quiet" aria-label={words.compareOne(number)} onClick={() => compare(number)}>
                {words.compare}
              </Button>
            )}
            <Button look="quiet" aria-label={words.viewOne(number)} onClick={() => view(number)}>
              {words.view}
            </Button>
          </li>
        ))}
      </ol>
      {viewed && <RevisionDialog thread={thread} revision={viewed} onClose={() => view(undefined)} />}
      {compared && (
        <CompareDialog thread={thread} revisions={revisions} revision={compared} onClose={() => compare(undefined)} />
      )}
    </section>
  );
}
