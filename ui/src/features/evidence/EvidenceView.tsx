import { useState } from "react";
import { Output } from "../../components/code/Output";
import { Fold } from "../../components/Fold";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { Evidence, EvidenceStep } from "../../generated/api";
import { t } from "../../messages";
import { Screenshot } from "./Screenshot";
import "./evidence.css";

export function progressOf({ steps }: Evidence): string {
  return t.evidence.progress(steps.filter(({ passed }) => passed).length, steps.length);
}

/** What the engine saw at each step of a verification. */
export function EvidenceView({ evidence: { steps, console: logged } }: { evidence: Evidence }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="evidence">
      <ol aria-label={t.evidence.steps}>
        {positioned(steps).map(([at, step]) => (
          <Step key={at} step={step} number={at + 1} />
        ))}
      </ol>
      <div className="evidence-console dim small">
        {logged.length > 0 && <Fold label={t.evidence.consoleLabel} open={open} onChange={setOpen} />}
        {logged.length > 0 ? t.evidence.console(logged.length) : t.evidence.quietConsole}
      </div>
      {open && <Output text={logged.join("\n")} label={t.evidence.consoleLabel} />}
    </div>
  );
}

function Step({ step, number }: { step: EvidenceStep; number: number }) {
  const { action, isAssertion, passed, observed, screenshot } = step;
  const [open, setOpen] = useState(false);
  const failed = passed === false;
  return (
    <li data-reached={passed !== null}>
      {passed === null ? (
        <StateIcon state="waiting" label={t.evidence.notReached} />
      ) : (
        <StateIcon state={passed ? "done" : "failed"} label={passed ? t.evidence.passed : t.evidence.failed} />
      )}
      <div className="evidence-words">
        <div className="evidence-action">
          <p>
            <ShownText text={action} /> {isAssertion && <span className="tag">{t.evidence.assertion}</span>}
          </p>
          {observed !== "" && !failed && <Fold label={t.evidence.observedAt(number)} open={open} onChange={setOpen} />}
        </div>
        {observed !== "" && (failed || open) && (
          <p className="evidence-observed dim small">
            <ShownText text={observed} />
          </p>
        )}
      </div>
      {screenshot && <Screenshot image={screenshot} of={action} />}
    </li>
  );
}
