import { toApiError } from "../../bridge/errors";
import { isRemote } from "../../bridge/transport";
import { Meter } from "../../components/Meter";
import { TextField } from "../../components/TextField";
import { useSavedOnLeaving } from "../../components/useSavedOnLeaving";
import type { Budget, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { setBudget } from "../../state/budgets";
import { showToast } from "../../state/toasts";
import { exactAmount, parseAmount, roughAmount } from "../../text/amounts";

interface Props {
  thread: ThreadId | null;
  budget: Budget;
  label: string;
  invalid: boolean;
  onProblem: (problem: Shown | undefined) => void;
}

export function BudgetCell({ thread, budget, label, invalid, onProblem }: Props) {
  const { scope, measure, used, limit, usualLimit } = budget;
  const ownLimit = limit === usualLimit ? null : limit;

  async function trySaving(text: string): Promise<Shown | undefined> {
    const parsed = parseAmount(measure, text);
    if ("problem" in parsed) return parsed.problem;
    return setBudget({ thread, scope, measure, limit: parsed.value }).then(
      () => undefined,
      (thrown: unknown) => toApiError(thrown).message,
    );
  }

  const field = useSavedOnLeaving({
    saved: exactAmount(measure, thread ? ownLimit : usualLimit),
    async trySaving(typed) {
      const problem = await trySaving(typed);
      onProblem(problem);
      return problem;
    },
    onEdit: () => onProblem(undefined),
    onLost: (typed, hint) => showToast({ kind: "error", text: t.budgets.notSaved(label, typed), hint }),
  });

  const counted = thread !== null || scope === "day";
  return (
    <div className="budget">
      <TextField
        {...field}
        label={label}
        placeholder={(thread && exactAmount(measure, usualLimit)) || t.budgets.noLimit}
        aria-invalid={invalid}
        readOnly={isRemote()}
      />
      {counted && limit !== null && <Meter kind="limit" label={t.budgets.used(label)} value={used} max={limit} />}
      {counted && <p className="dim">{(thread ? t.budgets.used : t.budgets.usedToday)(roughAmount(measure, used))}</p>}
      {!thread && counted && ownLimit !== null && (
        <p className="dim">{t.budgets.raisedToday(exactAmount(measure, ownLimit))}</p>
      )}
    </div>
  );
}
