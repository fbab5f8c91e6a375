import { Radar } from "lucide-react";
import { Output } from "../../components/code/Output";
import { Fold } from "../../components/Fold";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { ItemBody } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import type { CallOf, ToolBody } from "./rows";
import { ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function JobCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"job"> }) {
  const [open, setOpen] = useFold(id);
  const action = t.jobs.action[call.action](call.target ?? t.jobs.someJob);
  const label = t.jobs.resultOf(spellOut(action));
  const hasResult = call.result.trim() !== "";
  const title = (
    <>
      <span className="card-lead truncate">
        <ShownText text={action} />
      </span>
      {call.subject && (
        <code className={open ? "card-command" : "truncate"}>
          <RevealInvisible value={true}>
            <ShownText text={call.subject.replace(/[\r\n]$/, "")} />
          </RevealInvisible>
        </code>
      )}
    </>
  );
  return (
    <ToolCard tool={tool} title={title} fold={hasResult && <Fold label={label} open={open} onChange={setOpen} />}>
      {open && hasResult && <Output text={call.result} label={label} />}
    </ToolCard>
  );
}

/** What woke the thread. A program wrote it, so it looks like no message of the user's. */
export function MonitoredCard({ event: { source, text } }: { event: Extract<ItemBody, { type: "monitored" }> }) {
  return (
    <article className="card received" aria-label={t.jobs.monitored(spellOut(source))}>
      <div className="card-head">
        <Radar />
        <div className="card-title">
          <span className="truncate">
            <ShownText text={t.jobs.monitored(source)} />
          </span>
        </div>
      </div>
      {text.trim() !== "" && <Output text={text} label={t.jobs.monitoredText(spellOut(source))} />}
    </article>
  );
}
