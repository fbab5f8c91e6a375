import { memo } from "react";
import { Button } from "../../components/Button";
import { Link } from "../../components/Link";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { Agent } from "../../generated/api";
import { t } from "../../messages";
import { openAnyThread } from "../../state/anyThread";
import { spellOut } from "../../text/spans";
import { AttemptChanges } from "./AttemptChanges";
import { Changes, Checks, Cost } from "./Figures";
import { describeAgent, describeProgress } from "./standing";

export const Attempt = memo(function Attempt({ agent, onKeep }: { agent: Agent; onKeep?: (agent: Agent) => void }) {
  const words = t.agents.compare;
  const { row, worktree } = agent;
  const model = spellOut(agent.model);
  return (
    <article className="attempt" aria-label={words.attemptBy(model)}>
      <div className="attempt-head">
        <div className="beside">
          <StateIcon state={row.state} label={t.sidebar.state[row.state]} />
          <h2 className="spacer truncate">
            <Link title={model} onOpen={() => openAnyThread(row.id)}>
              <ShownText text={agent.model} />
            </Link>
          </h2>
          {onKeep && (
            <Button aria-label={words.keepOne(model)} onClick={() => onKeep(agent)}>
              {words.keep}
            </Button>
          )}
        </div>
        <p className="dim small truncate">
          <ShownText text={[describeAgent(agent, null), describeProgress(agent)].filter(Boolean).join(" · ")} />
        </p>
        <dl>
          <dt>{t.agents.table.checks}</dt>
          <dd>
            <Checks status={agent.checks} />
          </dd>
          <dt>{t.agents.table.changes}</dt>
          <dd>
            <Changes tally={agent.changes} />
          </dd>
          <dt>{t.agents.table.cost}</dt>
          <dd>
            <Cost micros={agent.costMicros} />
          </dd>
        </dl>
      </div>
      <Scroller className="attempt-changes" label={words.diffOf(model)}>
        {worktree ? (
          <AttemptChanges workspace={row.workspace} thread={row.id} target={worktree.target} />
        ) : (
          <p className="code-note">{words.noWorktree}</p>
        )}
      </Scroller>
    </article>
  );
});
