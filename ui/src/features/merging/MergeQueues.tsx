import { GitBranch } from "lucide-react";
import { memo, useEffect, useId, useMemo, useRef } from "react";
import { ShownText } from "../../components/ShownText";
import { useHeldOrder } from "../../components/useHeldOrder";
import type { MergeQueue } from "../../generated/api";
import { t } from "../../messages";
import { useAgentsView } from "../../state/agentsView";
import { useProjectName } from "../../state/overview";
import { spellOut } from "../../text/spans";
import { MergeRow } from "./MergeRow";
import "./merging.css";

export const MergeQueues = memo(function MergeQueues({ queues }: { queues: MergeQueue[] }) {
  const id = useId();
  const section = useRef<HTMLElement>(null);
  const wanted = useAgentsView((view) => view.queueWanted);
  useEffect(() => {
    if (!wanted) return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView({ block: "start" });
    useAgentsView.setState({ queueWanted: false });
  }, [wanted]);

  return (
    <section ref={section} className="agents-section" aria-labelledby={id} tabIndex={-1}>
      <h2 id={id}>{t.merging.queue.heading}</h2>
      {queues.length === 0 && <p className="rows dim">{t.merging.queue.empty}</p>}
      {queues.map((queue) => (
        <Queue key={`${queue.project}:${queue.target}`} queue={queue} />
      ))}
    </section>
  );
});

function Queue({ queue: { project, target, merges } }: { queue: MergeQueue }) {
  const name = useProjectName(project);
  const live = useMemo(() => merges.map((merge) => ({ key: merge.id, merge })), [merges]);
  const { entries, pointer } = useHeldOrder(live);
  return (
    <div {...pointer}>
      <h3 className="merge-target beside">
        <GitBranch />
        <code className="truncate">
          <ShownText text={target} />
        </code>{" "}
        <span className="dim small truncate">
          <ShownText text={name} />
        </span>
      </h3>
      <ol className="rows merge-list" aria-label={spellOut(t.merging.queue.of(target, name))}>
        {entries.map(({ key, merge }) => (
          <MergeRow key={key} merge={merge} />
        ))}
      </ol>
    </div>
  );
}
