import { useEffect, useEffectEvent, useRef, useState } from "react";
import { toApiError } from "../../bridge/errors";
import { isRemote } from "../../bridge/transport";
import { isComposing } from "../../components/keyboard";
import { Meter } from "../../components/Meter";
import { TextField } from "../../components/TextField";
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

/** Enter or leaving it saves, and Esc takes the edit back. What cannot be saved stays in the field. */
export function BudgetCell({ thread, budget, label, invalid, onProblem }: Props) {
  const { scope, measure, used, limit, usualLimit } = budget;
  const [typed, setTyped] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const saving = useRef<string>(undefined);
  const ownLimit = limit === usualLimit ? null : limit;

  async function trySaving(text: string): Promise<Shown | undefined> {
    const parsed = parseAmount(measure, text);
    if ("problem" in parsed) return parsed.problem;
    return setBudget({ thread, scope, measure, limit: parsed.value }).then(
      () => undefined,
      (thrown: unknown) => toApiError(thrown).message,
    );
  }

  async function save() {
    if (typed === undefined || saving.current === typed) return;
    saving.current = typed;
    const problem = await trySaving(typed);
    saving.current = undefined;
    onProblem(problem);
    if (!problem) setTyped((now) => (now === typed ? undefined : now));
    else if (!field.current) showToast({ kind: "error", text: t.budgets.notSaved(label, typed), hint: problem });
  }

  // A click outside can close the view before the field is left, and a limit that was typed must not vanish unsaid.
  const removed = useEffectEvent(() => void save());
  useEffect(() => () => removed(), []);

  const counted = thread !== null || scope === "day";
  return (
    <div className="budget">
      <TextField
        ref={field}
        label={label}
        placeholder={(thread && exactAmount(measure, usualLimit)) || t.budgets.noLimit}
        aria-invalid={invalid}
        readOnly={isRemote()}
        value={typed ?? exactAmount(measure, thread ? ownLimit : usualLimit)}
        onChange={(text) => {
          setTyped(text);
          onProblem(undefined);
        }}
        onEnter={save}
        onBlur={save}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || typed === undefined || isComposing(event.nativeEvent)) return;
          event.stopPropagation();
          setTyped(undefined);
          onProblem(undefined);
        }}
      />
      {counted && limit !== null && <Meter kind="limit" label={t.budgets.used(label)} value={used} max={limit} />}
      {counted && <p className="dim">{(thread ? t.budgets.used : t.budgets.usedToday)(roughAmount(measure, used))}</p>}
      {!thread && counted && ownLimit !== null && (
        <p className="dim">{t.budgets.raisedToday(exactAmount(measure, ownLimit))}</p>
      )}
    </div>
  );
}
