import { Output } from "../../components/code/Output";
import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import type { CommandEnd } from "../../generated/api";
import { t } from "../../messages";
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
    endOf(call.end) ?? statusWord(status),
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

function endOf(end: CommandEnd | null): string | undefined {
  switch (end?.type) {
    case "exited":
      return t.transcript.exit(end.code);
    case "signalled":
      return t.transcript.signal(end.signal);
    case "timedOut":
      return t.transcript.timedOut;
    case "stopped":
      return t.transcript.status.stopped;
    case undefined:
      return undefined;
  }
}
