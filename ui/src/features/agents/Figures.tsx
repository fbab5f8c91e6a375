import { CheckIcon } from "../../components/CheckIcon";
import { DiffStat } from "../../components/code/DiffStat";
import type { CheckStatus, Tally } from "../../generated/api";
import { t } from "../../messages";
import { cost } from "../../text/quantities";

/** It says nothing without its column's heading, so a phone, which has no headings, shows the label before it. */
function Blank({ label, text = t.agents.unknown }: { label: string; text?: string }) {
  return (
    <span className="dim" data-label={t.common.choice(label, "")}>
      {text}
    </span>
  );
}

export function Changes({ tally }: { tally: Tally | null }) {
  if (!tally) return <Blank label={t.agents.table.changes} />;
  const { files, added, removed } = tally;
  if (added + removed === 0)
    return <Blank label={t.agents.table.changes} text={files > 0 ? t.agents.files(files) : t.agents.none} />;
  return (
    <span title={t.agents.files(files)}>
      <DiffStat added={added} removed={removed} />
    </span>
  );
}

export function Checks({ status }: { status: CheckStatus | null }) {
  if (!status) return <Blank label={t.agents.table.checks} />;
  return (
    <span className="agent-checks" title={t.receipts.meaning[status]}>
      <CheckIcon status={status} />
      {t.agents.checks[status]}
    </span>
  );
}

export function Cost({ micros }: { micros: number | null }) {
  return micros === null ? <Blank label={t.agents.table.cost} /> : cost(micros);
}
