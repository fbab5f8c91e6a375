import { ShownText } from "../../components/ShownText";
import type { Shown, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { useProjectName } from "../../state/overview";
import { spellOut } from "../../text/spans";

/** A thread's project and branch, after whatever else tells it from the others. */
export function Whereabouts({ row, first }: { row: ThreadRow; first?: Shown }) {
  const jobs = row.jobs > 0 && t.jobs.count(row.jobs);
  const text = [first, jobs, useProjectName(row.project), row.branch].filter(Boolean).join(" · ");
  return (
    <span className="whereabouts truncate" title={spellOut(text)}>
      <ShownText text={text} />
    </span>
  );
}
