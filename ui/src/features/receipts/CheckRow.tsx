import { Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../components/Button";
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

export function CheckRow({ workspace, check, onRun }: { workspace: WorkspaceId; check: Check; onRun: () => void }) {
  const { name, command, removable, status, receipt, skipped } = check;
  const remove = useCommand("remove_check");
  return (
    <li className="check">
      <div className="beside">
        <CheckIcon status={status} />
        <h3 className="truncate">
          <ShownText text={name} />
        </h3>
        <span className="spacer dim small">{t.receipts.status[status]}</span>
        <IconButton icon={Play} label={t.receipts.runOne(spellOut(name))} onClick={onRun} />
        {removable && (
          <IconButton
            icon={Trash2}
            label={t.receipts.remove(spellOut(name))}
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
      {remove.error && <ErrorNotice error={remove.error} />}
    </li>
  );
}

function ReceiptView({ check: { name, status }, receipt }: { check: Check; receipt: Receipt }) {
  const { at, exitCode, output, durationMs, confinement, content } = receipt;
  const [open, setOpen] = useState(status === "failed");
  const label = t.receipts.outputOf(spellOut(name));
  const printed = output.trim() !== "";
  const facts = [
    exitCode === null ? t.receipts.ended : t.transcript.exit(exitCode),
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
      <div className="check-fold dim small">
        {printed && <Fold label={label} open={open} onChange={setOpen} />}
        {printed ? t.receipts.showOutput : t.transcript.noOutput}
      </div>
      <RevealInvisible value={false}>{printed && open && <Output text={output} label={label} />}</RevealInvisible>
    </>
  );
}
