import { LayoutGrid } from "lucide-react";
import { Button } from "../../components/Button";
import { Empty } from "../../components/Empty";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";

export function NoAgents() {
  return (
    <Empty icon={LayoutGrid} title={t.agents.empty} hint={t.agents.emptyHint}>
      <Button onClick={() => openDialog({ type: "startAgents" })}>{t.agents.emptyAction}</Button>
    </Empty>
  );
}
