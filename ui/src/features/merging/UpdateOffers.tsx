import { useMutation } from "@tanstack/react-query";
import { memo, useId, useMemo } from "react";
import { Button } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import { useHeldOrder } from "../../components/useHeldOrder";
import type { Agent } from "../../generated/api";
import { t } from "../../messages";
import { updateWorktree, updateWorktrees, wantsUpdate } from "../../state/merges";
import { usePending } from "../../state/pending";
import { agentName } from "../../text/agents";
import { spellOut } from "../../text/spans";
import "./merging.css";

/** The threads whose target has moved on, as after a merge. */
export function UpdateOffers({ agents }: { agents: Agent[] }) {
  const words = t.merging.update;
  const id = useId();
  const all = useMutation({ mutationFn: updateWorktrees });
  const live = useMemo(
    () =>
      agents.flatMap((agent) => (agent.worktree && wantsUpdate(agent.worktree) ? { key: agent.row.id, agent } : [])),
    [agents],
  );
  const { entries, pointer } = useHeldOrder(live);
  if (live.length === 0) return null;

  return (
    <section className="agents-section" aria-labelledby={id} {...pointer}>
      <div className="beside">
        <h2 id={id}>{words.heading}</h2>
        <span className="spacer dim small">{words.hint}</span>
        <Button disabled={all.isPending} onClick={() => all.mutate(live.map(({ agent }) => agent.row))}>
          {words.all}
        </Button>
      </div>
      <ul className="rows merge-list">
        {entries.map(({ key, agent }) => (
          <Offer key={key} agent={agent} />
        ))}
      </ul>
    </section>
  );
}

const Offer = memo(function Offer({ agent }: { agent: Agent }) {
  const words = t.merging.update;
  const { row, worktree } = agent;
  const updating = usePending("update", row.id);
  const name = agentName(agent);
  return (
    <li>
      <div className="beside">
        <span className="truncate">
          <ShownText text={name} />
        </span>
        <span className="merge-state">
          {worktree && <ShownText text={words.lacks(worktree.behind, worktree.target)} />}
        </span>
        <span className="spacer" />
        <Button aria-label={words.named(spellOut(name))} aria-disabled={updating} onClick={() => updateWorktree(row)}>
          {updating ? words.working : words.one}
        </Button>
      </div>
    </li>
  );
});
