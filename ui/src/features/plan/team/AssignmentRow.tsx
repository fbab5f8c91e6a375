import { useState } from "react";
import { Button } from "../../../components/Button";
import { Fold } from "../../../components/Fold";
import { Proofs } from "../../../components/Proofs";
import { ShownText } from "../../../components/ShownText";
import { StateIcon } from "../../../components/StateIcon";
import type { Assignment, HandOff, HandOffStatus } from "../../../generated/api";
import { t } from "../../../messages";
import { describeActivity } from "../../../state/activity";
import { openHiddenThread } from "../../../state/hiddenThread";
import { openItem } from "../../../state/search";
import { spellOut } from "../../../text/spans";
import { Fact, ListFact } from "../Fact";

const TONES: Record<HandOffStatus, string | undefined> = { done: undefined, partial: "warning", blocked: "danger" };

export function AssignmentRow({ assignment: { role, files, row, handOff } }: { assignment: Assignment }) {
  const name = spellOut(row.title);
  return (
    <li className="plan-row" aria-label={t.team.assignment(t.team.role[role], name)}>
      <div className="plan-row-head">
        <StateIcon state={row.state} label={t.sidebar.state[row.state]} />
        <h4 className="spacer">
          <ShownText text={row.title} />
        </h4>
        <span className="tag" data-tone="accent">
          {t.team.role[role]}
        </span>
      </div>
      <div className="plan-activity">
        <span className="spacer truncate" data-needs-you={row.state === "needsInput"}>
          <ShownText text={describeActivity(row)} />
        </span>
        <Button look="quiet" aria-label={t.subagents.openOne(name)} onClick={() => openHiddenThread(row.id)}>
          {t.subagents.open}
        </Button>
      </div>
      {files.length > 0 && (
        <dl className="plan-facts">
          <ListFact name={t.team.owns} texts={files} mono />
        </dl>
      )}
      {handOff && <HandOffView name={name} handOff={handOff} />}
    </li>
  );
}

function HandOffView({ name, handOff }: { name: string; handOff: HandOff }) {
  const { status, changes, findings, evidence, nextStep } = handOff;
  const [open, setOpen] = useState(true);
  return (
    <section className="hand-off" aria-label={t.team.handOffOf(name)}>
      <div className="plan-fold">
        <Fold label={t.team.handOffOf(name)} open={open} onChange={setOpen} />
        {t.team.handOff}
        <span className="tag" data-tone={TONES[status]}>
          {t.team.status[status]}
        </span>
      </div>
      {open && (
        <dl className="plan-facts">
          <ListFact name={t.team.changes} texts={changes} />
          <ListFact name={t.team.findings} texts={findings} />
          <Fact name={t.team.evidence}>
            {evidence.length > 0 ? <Proofs proofs={evidence} onOpen={openItem} /> : t.team.noEvidence}
          </Fact>
          {nextStep && (
            <Fact name={t.team.nextStep}>
              <ShownText text={nextStep} />
            </Fact>
          )}
        </dl>
      )}
    </section>
  );
}
