import { Output } from "../../components/code/Output";
import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { endOf } from "../../text/commandEnd";
import { duration } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import type { CallOf, ToolBody } from "./rows";
import { statusWord, ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

export function CommandCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"command"> }) {
  const { status } = tool;
  const typed = tool.byUser && tool.check === null && !tool.setup;
  const [open, setOpen] = useFold(id, typed || status === "running" || status === "failed");
  const label = t.transcript.outputOf(spellOut(call.command.slice(0, 120)));
  const facts = [
    call.job === null ? (endOf(call.end) ?? statusWord(status)) : t.jobs.wentOn(call.job),
    call.durationMs !== null && duration(call.durationMs),
    call.confinement && t.protection.confinement[call.confinement],
  ];

  return (
    <ToolCard
      tool={tool}
      title={
        <>
          {tool.check !== null && (
            <span className="tag" data-tone="accent">
              <ShownText text={t.transcript.check(tool.check)} />
            </span>
          )}
          {tool.setup && (
            <span className="tag" data-tone="accent">
              {t.transcript.setup}
            </span>
          )}
          {typed && <span className="tag">{t.transcript.byUser}</span>}
          <code className={open ? "card-command" : "truncate"}>
            <ShownText text={call.command} />
          </code>
        </>
      }
      facts={facts.filter(Boolean).join(" · ")}
      fold={<Fold label={label} open={open} onChange={setOpen} />}
    >
      {open && call.output.trim() !== "" && <Output text={call.output} label={label} />}
      {open && call.output.trim() === "" && call.end && <p className="code-note">{t.transcript.noOutput}</p>}
    </ToolCard>
  );
}
