import { t } from "../../messages";

export function DiffStat({ added, removed }: { added: number; removed: number }) {
  return (
    <span className="diff-stat">
      {added > 0 && <span data-kind="added">{t.diff.added(added)}</span>}
      {removed > 0 && <span data-kind="removed">{t.diff.removed(removed)}</span>}
    </span>
  );
}
