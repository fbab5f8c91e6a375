import { useState } from "react";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { Meter } from "../../components/Meter";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { type IconState, StateIcon } from "../../components/StateIcon";
import type { ItemProgress, ItemState, MergeState, PlanApproval, PlanItem, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { describeWork } from "../../state/activity";
import { openAnyThread } from "../../state/anyThread";
import { isUnderWay } from "../../state/merges";
import { useCommand } from "../../state/queries";
import { spellOut } from "../../text/spans";
import { ItemDetails } from "./ItemDetails";

const ICONS: Record<ItemState, IconState> = {
  pending: "waiting",
  inProgress: "working",
  failing: "failed",
  completed: "done",
};

const words = t.plans.progress;

export function Progress({ thread, approval, latest }: { thread: ThreadId; approval: PlanApproval; latest: number }) {
  const { revision, items } = approval;
  const { mutate, isPending, error } = useCommand("withdraw_plan");
  const done = items.filter(({ state }) => state === "completed").length;
  const all = items.map(({ item }) => item);
  return (
    <section className="plan-section" aria-label={words.title}>
      <div className="beside">
        <h3>{words.title}</h3>
        <span className="spacer dim small" role="status">
          {words.done(done, items.length)}
        </span>
        <Button look="quiet" title={words.withdrawHint} disabled={isPending} onClick={() => mutate({ thread })}>
          {words.withdraw}
        </Button>
      </div>
      <Meter label={words.title} kind="progress" value={done} max={items.length} />
      {revision !== latest && <p className="dim small">{words.earlier(revision)}</p>}
      {error && <ErrorNotice error={error} />}
      <ol className="rows">
        {items.map((progress) => (
          <Row key={progress.item.id} progress={progress} among={all} />
        ))}
      </ol>
    </section>
  );
}

function toneOf(merge: MergeState): string {
  return merge === "merged" ? "passed" : isUnderWay(merge) ? "accent" : "danger";
}

function Row({ progress, among }: { progress: ItemProgress; among: PlanItem[] }) {
  const { item, state, problem, worker, merge } = progress;
  const [open, setOpen] = useState(false);
  const name = spellOut(item.title);
  return (
    <li className="plan-row" aria-label={name}>
      <div className="plan-row-head">
        <StateIcon state={ICONS[state]} label={words.state[state]} />
        <h4 className="spacer">
          <ShownText text={item.title} />
        </h4>
        {merge && (
          <span className="tag" data-tone={toneOf(merge)}>
            {t.merging.state[merge]}
          </span>
        )}
        <Fold label={t.plans.detailsOf(name)} open={open} onChange={setOpen} />
      </div>
      {problem && (
        <p className="plan-problem small">
          <ShownText text={problem} />
        </p>
      )}
      {worker && (
        <div className="plan-activity">
          <span className="spacer truncate" data-needs-you={worker.state === "needsInput"}>
            <ShownText text={describeWork(worker)} />
          </span>
          <Button look="quiet" aria-label={words.openWorkerOf(name)} onClick={() => openAnyThread(worker.id)}>
            {words.openWorker}
          </Button>
        </div>
      )}
      {open && <ItemDetails item={item} among={among} />}
    </li>
  );
}
