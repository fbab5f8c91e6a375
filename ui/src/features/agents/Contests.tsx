import { Columns2 } from "lucide-react";
import { useId } from "react";
import { Button } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { Agent, ContestId, Shown } from "../../generated/api";
import { t } from "../../messages";
import { compare } from "../../state/agentsView";
import { spellOut } from "../../text/spans";

/** Each task that still has more than one attempt. */
export function Contests({ agents }: { agents: Agent[] }) {
  const words = t.agents.compare;
  const id = useId();
  const contests = new Map<ContestId, { title: Shown; attempts: number }>();
  for (const { contest, row } of agents) {
    if (contest) contests.set(contest, { title: row.title, attempts: (contests.get(contest)?.attempts ?? 0) + 1 });
  }
  const undecided = [...contests].filter(([, { attempts }]) => attempts > 1);
  if (undecided.length === 0) return null;

  return (
    <section className="agents-section" aria-labelledby={id}>
      <h2 id={id}>{words.heading}</h2>
      <ul className="rows contests">
        {undecided.map(([contest, { title, attempts }]) => (
          <li key={contest} className="beside">
            <span className="truncate">
              <ShownText text={title} />
            </span>
            <span className="tag">{words.attempts(attempts)}</span>
            <span className="spacer" />
            <Button aria-label={words.openOne(spellOut(title))} onClick={() => compare(contest)}>
              <Columns2 />
              {words.open}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
