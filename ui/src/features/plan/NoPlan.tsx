import { ListChecks } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Empty } from "../../components/Empty";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { chooseMode, useMode } from "../../state/modes";
import { useThread } from "../../state/thread";

export function NoPlan({ thread, onImport }: { thread: ThreadId | null; onImport?: () => void }) {
  const mode = useMode(useThread(({ status }) => status));
  return (
    <Empty icon={ListChecks} title={t.plans.empty} hint={t.plans.emptyHint}>
      {!onImport && <p className="small">{t.plans.needsThread}</p>}
      <div className="beside">
        {mode !== "plan" && <Button onClick={() => chooseMode(thread, "plan")}>{t.plans.useMode}</Button>}
        {onImport && !isRemote() && <Button onClick={onImport}>{t.plans.importing.open}</Button>}
      </div>
    </Empty>
  );
}
