import { memo } from "react";
import { ConflictsButton } from "../../components/ConflictsButton";
import { Link } from "../../components/Link";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { Agent } from "../../generated/api";
import { t } from "../../messages";
import { openAnyThread } from "../../state/anyThread";
import type { Conflicts } from "../../text/conflicts";
import { spellOut } from "../../text/spans";
import { ActionButton } from "./ActionButton";
import { Changes, Checks, Cost } from "./Figures";
import { describeAgent, describeProgress } from "./standing";
import { Whereabouts } from "./Whereabouts";

interface Props {
  agent: Agent;
  /** How long ago its run ended. */
  when: string | null;
  conflicts: Conflicts | null;
}

export const AgentRow = memo(function AgentRow({ agent, when, conflicts }: Props) {
  const { row, worktree } = agent;
  const doing = describeAgent(agent, when);
  const first = agent.contest ? agent.model : row.hidden ? t.agents.subagent : undefined;
  const clear = worktree?.changes && !worktree.error && worktree.conflicts.length === 0;

  return (
    <tr>
      <th scope="row" data-column="thread">
        <StateIcon state={row.state} label={t.sidebar.state[row.state]} />
        <Link className="truncate" title={spellOut(row.title)} onOpen={() => openAnyThread(row.id)}>
          <ShownText text={row.title} />
        </Link>
        <Whereabouts row={row} first={first} />
      </th>
      <td data-column="doing" title={spellOut(doing)}>
        <div className="truncate">
          <ShownText text={doing} />
        </div>{" "}
        <div className="agent-progress truncate">{describeProgress(agent)}</div>
      </td>
      <td data-column="changes">
        <Changes tally={agent.changes} />
      </td>
      <td data-column="checks">
        <Checks status={agent.checks} />
      </td>
      <td data-column="conflicts">
        {conflicts && (conflicts.error || conflicts.conflicts.length > 0) ? (
          <ConflictsButton worktree={conflicts} />
        ) : (
          <span className="dim">{clear ? t.agents.none : t.agents.unknown}</span>
        )}
      </td>
      <td data-column="cost">
        <Cost micros={agent.costMicros} />
      </td>
      <td data-column="action">
        <ActionButton agent={agent} />
      </td>
    </tr>
  );
});
