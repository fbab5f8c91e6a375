import { ConfirmDialog } from "../../components/ConfirmDialog";
import { ErrorNotice } from "../../components/Notice";
import type { Agent } from "../../generated/api";
import { t } from "../../messages";
import { compare } from "../../state/agentsView";
import { useCommand } from "../../state/queries";
import { showToast } from "../../state/toasts";

export function KeepDialog({ agent, others, onClose }: { agent: Agent; others: number; onClose: () => void }) {
  const words = t.agents.compare;
  const { mutate, isPending, error } = useCommand("keep_attempt");

  function kept() {
    showToast({ kind: "note", text: words.kept(agent.model), hint: words.keptHint });
    compare(null);
  }

  return (
    <ConfirmDialog
      title={words.keepTitle(agent.model)}
      confirm={words.keepConfirm}
      busy={isPending}
      onConfirm={() => mutate({ thread: agent.row.id }, { onSuccess: kept })}
      onClose={onClose}
    >
      <p aria-live="polite">{isPending ? words.keeping : words.keepText(others)}</p>
      {error && <ErrorNotice error={error} />}
    </ConfirmDialog>
  );
}
