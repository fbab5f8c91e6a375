import { Archive, ArrowLeft } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { IconButton } from "../../components/Button";
import { Empty } from "../../components/Empty";
import { ShownText } from "../../components/ShownText";
import type { Agent } from "../../generated/api";
import { t } from "../../messages";
import { compare } from "../../state/agentsView";
import { Attempt } from "./Attempt";
import { KeepDialog } from "./KeepDialog";

/** The attempts come newest first, and are shown in the order in which their models were named. */
export function CompareView({ attempts }: { attempts: Agent[] }) {
  const words = t.agents.compare;
  const [keeping, setKeeping] = useState<Agent | null>(null);
  const back = useRef<HTMLButtonElement>(null);
  useEffect(() => back.current?.focus(), []);

  return (
    <>
      <header className="bar">
        <IconButton
          ref={back}
          icon={ArrowLeft}
          label={words.back}
          keys={t.shortcuts.escape}
          onClick={() => compare(null)}
        />
        <h1 className="truncate">
          <ShownText text={attempts[0]?.row.title ?? words.heading} />
        </h1>
        {attempts.length > 0 && <span className="tag">{words.attempts(attempts.length)}</span>}
      </header>
      {attempts.length === 0 ? (
        <Empty icon={Archive} title={words.gone} hint={words.goneHint} />
      ) : (
        <div className="attempts">
          {attempts.toReversed().map((agent) => (
            <Attempt key={agent.row.id} agent={agent} onKeep={attempts.length > 1 ? setKeeping : undefined} />
          ))}
        </div>
      )}
      {keeping && <KeepDialog agent={keeping} others={attempts.length - 1} onClose={() => setKeeping(null)} />}
    </>
  );
}
