import { FoldVertical } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Meter } from "../../components/Meter";
import { PopoverPopup } from "../../components/PopoverPopup";
import type { ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { compactThread } from "../../state/threadActions";
import { cost } from "../../text/quantities";
import { BudgetTable } from "./BudgetTable";
import { LoadedInstructions } from "./LoadedInstructions";

interface Props {
  status: ThreadStatus;
  anchor: HTMLElement;
  onClose: () => void;
}

export default function UsagePopover({ status, anchor, onClose }: Props) {
  const { row, contextTokens, contextPercent, cachePercent, costMicros } = status;
  const context = [
    t.usage.tokens(t.units.number(contextTokens)),
    contextPercent !== null && t.units.percent(contextPercent),
  ];
  const facts = [
    [t.usage.contextHeading, contextTokens > 0 ? context.filter(Boolean).join(" · ") : t.usage.notYet],
    [t.usage.cache, cachePercent === null ? t.usage.notYet : t.units.percent(cachePercent)],
    [t.usage.cost, costMicros === null ? t.usage.unknown : cost(costMicros)],
  ];

  function compact() {
    onClose();
    void compactThread(row.id);
  }

  return (
    <PopoverPopup label={t.usage.label} anchor={anchor} onClose={onClose}>
      <div className="usage">
        <div className="usage-facts">
          <dl>
            {facts.map(([name, value]) => (
              <div key={name}>
                <dt className="dim small">{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          <Button title={t.usage.compactHint} disabled={contextTokens === 0} onClick={compact}>
            <FoldVertical />
            {t.usage.compact}
          </Button>
        </div>
        {contextPercent !== null && (
          <Meter kind="limit" label={t.usage.contextHeading} value={contextPercent} max={100} />
        )}
      </div>
      {!isRemote() && <LoadedInstructions thread={row.id} />}
      <div className="usage">
        <BudgetTable thread={row.id} />
        {!isRemote() && <p className="dim small">{t.budgets.ownHint}</p>}
      </div>
    </PopoverPopup>
  );
}
