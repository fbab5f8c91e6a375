import { Failed, Loading } from "../components/Empty";
import { Scroller } from "../components/Scroller";
import { AgentsHeader } from "../features/agents/AgentsHeader";
import { AgentTable } from "../features/agents/AgentTable";
import { CompareView } from "../features/agents/CompareView";
import { Contests } from "../features/agents/Contests";
import { Inbox } from "../features/agents/Inbox";
import { NoAgents } from "../features/agents/NoAgents";
import { Steady } from "../features/agents/Steady";
import { MergeQueues } from "../features/merging/MergeQueues";
import { UpdateOffers } from "../features/merging/UpdateOffers";
import { RequestCard } from "../features/requests/RequestCard";
import type { Board, InboxEntry } from "../generated/api";
import { t } from "../messages";
import { useAgentsView } from "../state/agentsView";
import { useBoard } from "../state/board";
import "../features/agents/agents.css";

export default function AgentsColumn() {
  const { board, error, retry } = useBoard();
  const comparing = useAgentsView((view) => view.comparing);
  if (board && !error && comparing) {
    return <CompareView attempts={board.agents.filter(({ contest }) => contest === comparing)} />;
  }
  return (
    <>
      <AgentsHeader board={error ? null : board} />
      {error ? (
        <Failed title={t.agents.loadFailed} error={error} onRetry={retry} />
      ) : board ? (
        <Lists board={board} />
      ) : (
        <Loading />
      )}
    </>
  );
}

const drawRequest = ({ row, request }: InboxEntry) => <RequestCard thread={row.id} request={request} />;

function Lists({ board: { agents, inbox, queues } }: { board: Board }) {
  if (agents.length + inbox.length + queues.length === 0) return <NoAgents />;
  return (
    <Scroller className="agents" label={t.agents.title} data-part>
      <div className="agents-lists">
        <Inbox entries={inbox} drawRequest={drawRequest} />
        <Steady>
          <Contests agents={agents} />
          <AgentTable agents={agents} />
        </Steady>
        <Steady>
          <MergeQueues queues={queues} />
        </Steady>
        <Steady>
          <UpdateOffers agents={agents} />
        </Steady>
      </div>
    </Scroller>
  );
}
