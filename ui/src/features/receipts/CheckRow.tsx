import { Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { isRemote } from "../../bridge/transport";
import { Button, IconButton } from "../../components/Button";
import { CheckIcon } from "../../components/CheckIcon";
import { Output } from "../../components/code/Output";
import { Fold } from "../../components/Fold";
import { ErrorNotice } from "../../components/Notice";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { useNow } from "../../components/useNow";
import type { Check, Receipt, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { ago, duration } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { EvidenceView, progressOf } from "../evidence/EvidenceView";

interface Props {
  workspace: WorkspaceId;
  check: Check;
  /** It is a verification that is not yet among the checks. */
  keepable?: boolean;
  onRun: () => void;
}

export function CheckRow({ workspace, check, keepable, onRun }: Props) {
  const { name, command, removable, isVerification, status, receipt, skipped } = check;
  const remove = useCommand("remove_check");
  const keep = useCommand("keep_verification");
  return (
    <li className="check">
      <div className="beside">
        <CheckIcon status={status} />
        <h3 className="truncate">
          <ShownText text={name} />
        </h3>
        {isVerification && !keepable && <span className="tag">{t.evidence.inBrowser}</span>}
        <span className="spacer dim small">{t.receipts.status[status]}</span>
        <IconButton
          icon={Play}
          label={(isVerification ? t.evidence.replay : t.receipts.runOne)(spellOut(name))}
          onClick={onRun}
        />
        {removable && !isRemote() && (
          <IconButton
            icon={Trash2}
            label={(keepable ? t.evidence.remove : t.receipts.remove)(spellOut(name))}
            aria-disabled={remove.isPending}
            onClick={() => remove.isPending || remove.mutate({ workspace, name })}
          />
        )}
      </div>
      <pre className="exact">
        <ShownText text={command} />
      </pre>
      {skipped && (
        <p className="check-skipped small">
          <ShownText text={t.receipts.skipped(skipped)} />
        </p>
      )}
      {receipt && <ReceiptView key={receipt.at} check={check} receipt={receipt} />}
      {keepable && !isRemote() && (
        <Button
          className="check-keep"
          aria-label={t.evidence.keepOne(spellOut(name))}
          aria-disabled={keep.isPending}
          onClick={() => keep.isPending || keep.mutate({ workspace, name })}
        >
          {t.evidence.keep}
        </Button>
      )}
      {keep.error && <ErrorNotice error={keep.error} />}
      {remove.error && <ErrorNotice error={remove.error} />}
    </li>
  );
}

function ReceiptView({ check: { name, status }, receipt }: { check: Check; receipt: Receipt }) {
  const { at, exitCode, output, durationMs, confinement, content, evidence } = receipt;
  const [open, setOpen] = useState(status === "failed" && !evidence);
  const [stepsOpen, setStepsOpen] = useState(status === "failed");
  const label = t.receipts.outputOf(spellOut(name));
  const printed = output.trim() !== "";
  const facts = [
    evidence ? progressOf(evidence) : exitCode === null ? t.receipts.ended : t.transcript.exit(exitCode),
    duration(durationMs),
    t.protection.confinement[confinement],
    ago(useNow() - at),
  ];
  return (
    <>
      <p className="dim small">{facts.join(" · ")}</p>
      <p className="dim small">
        {status === "passed" || status === "failed" ? t.receipts.content : t.receipts.earlierContent}{" "}
        <code>
          <ShownText text={content} />
        </code>
      </p>
      {evidence && (
        <div className="check-fold dim small">
          <Fold label={t.evidence.of(spellOut(name))} open={stepsOpen} onChange={setStepsOpen} />
          {t.evidence.steps}
        </div>
      )}
      <RevealInvisible value={false}>{evidence && stepsOpen && <EvidenceView evidence={evidence} />}</RevealInvisible>
      {(printed || !evidence) && (
        <div className="check-fold dim small">
          {printed && <Fold label={label} open={open} onChange={setOpen} />}
          {printed ? t.receipts.showOutput : t.transcript.noOutput}
        </div>
      )}
      <RevealInvisible value={false}>{printed && open && <Output text={output} label={label} />}</RevealInvisible>
    </>
  );
}
