import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import type { Agent, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { openAnyThread } from "../../state/anyThread";
import { openMerge, updateWorktree } from "../../state/merges";
import { usePending } from "../../state/pending";
import { resumeThread, stopThread } from "../../state/threadActions";
import { agentName } from "../../text/agents";
import { spellOut } from "../../text/spans";
import { type AgentAction, nextAction } from "./standing";

const RUN: Record<AgentAction, (row: ThreadRow) => unknown> = {
  stop: ({ id }) => stopThread(id),
  resume: ({ id }) => resumeThread(id),
  merge: openMerge,
  update: updateWorktree,
  raiseBudget: ({ id }) => openAnyThread(id),
  open: ({ id }) => openAnyThread(id),
};

export function ActionButton({ agent }: { agent: Agent }) {
  const next = nextAction(agent);
  const action = next === "raiseBudget" && isRemote() ? "open" : next;
  const updating = usePending("update", agent.row.id) && action === "update";
  const label = updating ? t.merging.update.working : t.agents.action[action];
  return (
    <Button
      look={action === "merge" ? "primary" : "plain"}
      aria-label={t.agents.actionOn(label, spellOut(agentName(agent)))}
      aria-disabled={updating}
      // The second half of a double click would meet the action that the first one led to.
      onClick={({ detail }) => detail < 2 && RUN[action](agent.row)}
    >
      {label}
    </Button>
  );
}
