import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../bridge/call";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { FormProblem } from "../../components/FormField";
import { ErrorNotice, Notice } from "../../components/Notice";
import { TextField } from "../../components/TextField";
import type { BudgetStop, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { setBudget, useSpending } from "../../state/budgets";
import { focusComposer } from "../../state/focus";
import { exactAmount, parseAmount, roughAmount, suggestedLimit } from "../../text/amounts";

interface Props {
  thread: ThreadId;
  stop: BudgetStop;
}

/** The end of a run that reached a budget. */
export function OverBudget({ thread, stop, resumable }: Props & { resumable: boolean }) {
  const { scope, measure, used, limit, needed } = stop;
  const amount = (value: number) => roughAmount(measure, value);
  const facts = [
    t.budgets.stoppedUse(amount(used), amount(limit)),
    used < limit && needed > 0 && t.budgets.stoppedNeed(amount(needed)),
  ];
  return (
    <div className="over-budget">
      <Notice tone="warning" text={t.budgets.stopped(scope, measure)} hint={t.common.sentences(facts)} />
      {resumable && <WayOn thread={thread} stop={stop} />}
    </div>
  );
}

function WayOn({ thread, stop }: Props) {
  const { scope, measure, needed } = stop;
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const go = useMutation({
    mutationFn: async (limit: number | null) => {
      if (limit !== null) await setBudget({ thread, scope, measure, limit });
      await call("resume_thread", { thread });
      focusComposer();
    },
  });

  // Since the stop, the limit may have been raised elsewhere, or a new day may have begun.
  const now = useSpending(thread).data?.budgets.find((budget) => budget.scope === scope && budget.measure === measure);
  const { used, limit } = now ?? stop;
  const least = (scope === "run" ? 0 : used) + needed;
  const changed = limit !== stop.limit || used < stop.used;
  const lifted = limit === null || (changed && limit > least);
  const raisable = !lifted && !isRemote();
  const text = typed ?? exactAmount(measure, suggestedLimit({ ...stop, used, limit: limit ?? stop.limit }));

  function raise() {
    const parsed = parseAmount(measure, text);
    if ("problem" in parsed) return setProblem(parsed.problem);
    if (parsed.value === null) return setProblem(t.amounts.example[measure]);
    if (parsed.value <= least) return setProblem(t.budgets.tooLow(exactAmount(measure, least)));
    if (!go.isPending) go.mutate(parsed.value);
  }

  return (
    <div className="over-budget-way">
      {raisable && (
        <>
          <TextField
            label={t.budgets.newLimit}
            value={text}
            aria-invalid={problem !== undefined}
            onChange={(next) => {
              setTyped(next);
              setProblem(undefined);
            }}
            onEnter={raise}
          />
          <span className="spacer dim">{t.budgets.raiseScope[scope]}</span>
        </>
      )}
      <div className="notice-actions">
        {raisable && (
          <Button look="primary" disabled={go.isPending} onClick={raise}>
            {t.budgets.raise}
          </Button>
        )}
        {(lifted || scope === "run") && (
          <Button
            title={scope === "run" ? t.budgets.freshRun : undefined}
            disabled={go.isPending}
            onClick={() => go.mutate(null)}
          >
            {t.transcript.continue}
          </Button>
        )}
      </div>
      <FormProblem text={problem} />
      {go.error && <ErrorNotice error={go.error} />}
    </div>
  );
}
