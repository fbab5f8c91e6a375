import { ListChecks } from "lucide-react";
import { Button } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { showTab } from "../../state/layout";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";
import { useReadOnly } from "./watched";

const words = t.plans.card;

export function PlanCard({ tool, call }: { tool: ToolBody; call: CallOf<"plan"> }) {
  const readOnly = useReadOnly();
  const title = (
    <>
      <ListChecks className="card-kind-icon" />
      <span className="truncate">
        <ShownText text={call.cards > 0 ? words.cards(call.cards) : words.plan(call.title)} />
      </span>
    </>
  );
  const show = !readOnly && (
    <Button look="quiet" className="card-action" onClick={() => showTab("plan")}>
      {words.show}
    </Button>
  );
  return <ToolCard tool={tool} title={title} facts={statusWord(tool.status) ?? show} />;
}

export function PlanModeCard({ tool, call }: { tool: ToolBody; call: CallOf<"planMode"> }) {
  return (
    <ToolCard tool={tool} title={words.mode}>
      {call.reason && (
        <p className="card-problem">
          <ShownText text={call.reason} />
        </p>
      )}
    </ToolCard>
  );
}
