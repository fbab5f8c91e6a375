import { Target } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import type { Goal, GoalState, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { focusComposer } from "../../state/focus";
import { attempt } from "../../state/toasts";
import "./goal.css";

const TONES: Record<GoalState, string> = { unmet: "accent", met: "passed", blocked: "warning", outOfBudget: "warning" };

export function GoalStrip({ thread, goal: { condition, state, reason } }: { thread: ThreadId; goal: Goal }) {
  const [open, setOpen] = useState(false);
  return (
    <section className="goal" aria-label={t.goals.title} data-open={open}>
      <Target />
      <div className="goal-text">
        <p className="truncate">
          <ShownText text={condition} />
        </p>
        {reason && (
          <p className="dim small truncate">
            <ShownText text={reason} />
          </p>
        )}
      </div>
      <span className="tag" role="status" data-tone={TONES[state]}>
        {t.goals.state[state]}
      </span>
      <Fold label={t.goals.details} open={open} onChange={setOpen} />
      <Button
        look="quiet"
        aria-label={t.goals.clearLabel}
        onClick={() => attempt("clear_goal", { thread }).then(focusComposer)}
      >
        {t.goals.clear}
      </Button>
    </section>
  );
}
