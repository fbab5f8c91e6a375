import { X } from "lucide-react";
import { create } from "zustand";
import { IconButton } from "../../components/Button";
import { Notice } from "../../components/Notice";
import type { ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { focusComposer } from "../../state/focus";
import { useModel } from "../../state/models";
import { agentName } from "../../text/otherAgents";

/** A notice that was hidden comes back for another thread or agent, and at the next start. */
const useHidden = create<Record<string, boolean>>(() => ({}));

/** What does not hold when another agent works in the open thread, or will in the next new one. */
export function AgentNotice({ status }: { status: ThreadStatus | null }) {
  const model = useModel(status);
  const name = agentName(model);
  const key = `${status?.row.id}:${model}`;
  const hidden = useHidden((keys) => keys[key]);
  if (name === undefined || hidden) return null;

  function hide() {
    useHidden.setState({ [key]: true });
    focusComposer();
  }

  return (
    <section aria-label={t.otherAgents.notice}>
      <Notice tone="warning" text={t.otherAgents.outside(name)} hint={t.otherAgents.limits}>
        {status && <IconButton icon={X} label={t.otherAgents.hide} onClick={hide} />}
      </Notice>
    </section>
  );
}
