import { CheckIcon } from "../../components/CheckIcon";
import { DiffStat } from "../../components/code/DiffStat";
import type { CheckStatus, Tally } from "../../generated/api";
import { t } from "../../messages";
import { cost } from "../../text/quantities";

const UNKNOWN = <span className="dim">{t.agents.unknown}</span>;

export function Changes({ tally }: { tally: Tally | null }) {
  if (!tally) return UNKNOWN;
  const { files, added, removed } = tally;
  if (added + removed === 0) return <span className="dim">{files > 0 ? t.agents.files(files) : t.agents.none}</span>;
  return (
    <span title={t.agents.files(files)}>
      <DiffStat added={added} removed={removed} />
    </span>
  );
}

export function Checks({ status }: { status: CheckStatus | null }) {
  if (!status) return UNKNOWN;
  return (
    <span className="agent-checks" title={t.receipts.meaning[status]}>
      <CheckIcon status={status} />
      {t.agents.checks[status]}
    </span>
  );
}

export function Cost({ micros }: { micros: number | null }) {
  return micros === null ? UNKNOWN : cost(micros);
}
