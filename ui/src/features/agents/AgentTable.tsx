import { useId, useMemo } from "react";
import { useHeldOrder } from "../../components/useHeldOrder";
import { useNow } from "../../components/useNow";
import type { Agent } from "../../generated/api";
import { t } from "../../messages";
import { isRunning } from "../../state/overview";
import { conflictsWith } from "../../text/conflicts";
import { ago } from "../../text/quantities";
import { AgentRow } from "./AgentRow";

const COLUMNS = ["thread", "doing", "changes", "checks", "conflicts", "cost", "action"] as const;
const MOST_LISTED = 200;

export function AgentTable({ agents }: { agents: Agent[] }) {
  const id = useId();
  const live = useMemo(() => agents.map((agent) => ({ key: agent.row.id, agent })), [agents]);
  const { entries, pointer } = useHeldOrder(live);
  // One clock for all rows. A row is drawn again only if its words change.
  const now = useNow();
  if (agents.length === 0) return null;

  return (
    <div className="agents-section">
      <h2 id={id}>{t.agents.table.heading}</h2>
      <table className="agent-table" aria-labelledby={id} {...pointer}>
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <th key={column} scope="col" data-column={column}>
                <span>{t.agents.table[column]}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map(({ key, agent }) => (
            <AgentRow
              key={key}
              agent={agent}
              when={isRunning(agent.row) ? null : ago(now - agent.row.updatedAt)}
              conflicts={agent.worktree ?? conflictsWith(agent, agents)}
            />
          ))}
        </tbody>
      </table>
      {agents.length >= MOST_LISTED && <p className="dim small">{t.agents.table.capped(agents.length)}</p>}
    </div>
  );
}
