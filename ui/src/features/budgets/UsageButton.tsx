import { lazy } from "../../components/lazy";
import { PopoverButton } from "../../components/PopoverButton";
import type { ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { cost } from "../../text/quantities";
import "./budgets.css";

const UsagePopover = lazy(() => import("./UsagePopover"));

/** The thread's context use and cost. It opens the details and the thread's budgets. */
export function UsageButton({ status }: { status: ThreadStatus }) {
  return (
    <PopoverButton
      look="quiet"
      className="usage-button"
      aria-label={`${t.usage.label} ${summary(status)}`}
      title={t.usage.label}
      popover={(anchored) => <UsagePopover status={status} {...anchored} />}
    >
      {summary(status)}
    </PopoverButton>
  );
}

function summary({ contextPercent, contextTokens, costMicros }: ThreadStatus): string {
  const tokens = () => contextTokens > 0 && t.usage.tokens(t.units.shortNumber(contextTokens));
  const parts = [
    contextPercent === null ? tokens() : t.usage.context(contextPercent),
    costMicros !== null && cost(costMicros),
  ];
  return parts.filter(Boolean).join(" · ") || t.usage.none;
}
