import { lazy, Suspense, useState } from "react";
import { Button } from "../../components/Button";
import type { ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { cost } from "../../text/quantities";
import "./budgets.css";

const UsagePopover = lazy(() => import("./UsagePopover"));

/** The thread's context use and cost. It opens the details and the thread's budgets. */
export function UsageButton({ status }: { status: ThreadStatus }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        look="quiet"
        className="usage-button"
        aria-label={`${t.usage.label} ${summary(status)}`}
        title={t.usage.label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        {summary(status)}
      </Button>
      <Suspense>{anchor && <UsagePopover status={status} anchor={anchor} onClose={() => setAnchor(null)} />}</Suspense>
    </>
  );
}

function summary({ contextPercent, contextTokens, costMicros }: ThreadStatus): string {
  const tokens = contextTokens > 0 && t.usage.tokens(t.units.shortNumber(contextTokens));
  const parts = [
    contextPercent === null ? tokens : t.usage.context(contextPercent),
    costMicros !== null && cost(costMicros),
  ];
  return parts.filter(Boolean).join(" · ") || t.usage.none;
}
