import { useState } from "react";
import { Fold } from "../../components/Fold";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { Approval, Shown } from "../../generated/api";
import { t } from "../../messages";
import { describeSource } from "../../text/rules";
import { spellOut } from "../../text/spans";

/** Two lines, which open into all of it. `project` is its project's name, unless that is closed. */
export function LedgerRow({ approval, project }: { approval: Approval; project: Shown | undefined }) {
  const { at, title, tool, subject, allowed, by, confinement } = approval;
  const [open, setOpen] = useState(false);
  const decision = [
    describeDecision(approval),
    open && by.type === "rule" && describeSource(by.source),
    confinement && t.protection.confinement[confinement],
  ];
  return (
    <li data-open={open} data-allowed={allowed}>
      <div className="ledger-head">
        <StateIcon state={allowed ? "done" : by.type === "timeout" ? "unanswered" : "refused"} />
        <span className="ledger-tool truncate">
          <ShownText text={tool} />
        </span>
        <span className="spacer truncate mono">{!open && <Subject text={subject} />}</span>
        <time className="dim small" dateTime={new Date(at).toISOString()}>
          {open ? t.ledger.exactly(at) : t.ledger.when(at)}
        </time>
        <Fold label={t.ledger.details(spellOut(subject.slice(0, 120) || tool))} open={open} onChange={setOpen} />
      </div>
      {open && (
        <pre className="exact">
          <Subject text={subject} />
        </pre>
      )}
      <div className="ledger-facts dim small">
        <span className={open ? undefined : "truncate"}>
          <ShownText text={decision.filter(Boolean).join(" · ")} />
        </span>
        <span className={open ? undefined : "truncate ledger-thread"}>
          <ShownText text={open && project ? t.ledger.place(project, title) : title} />
        </span>
      </div>
    </li>
  );
}

function Subject({ text }: { text: Shown }) {
  return (
    <RevealInvisible value={true}>
      <ShownText text={text} />
    </RevealInvisible>
  );
}

function describeDecision({ allowed, by }: Approval): Shown {
  const outcome = allowed ? t.ledger.allowed : t.ledger.refused;
  if (by.type === "mode") return t.ledger.by.mode(outcome, t.composer.mode[by.mode]);
  if (by.type === "rule") return t.ledger.by.rule(outcome, by.rule);
  return t.ledger.by[by.type](outcome);
}
