import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "../../components/Button";
import { DiffStat } from "../../components/code/DiffStat";
import { Segmented } from "../../components/Segmented";
import type { ChangedFile, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { setIncluded, useCommitPlan } from "../../state/commits";
import { fillWithPane } from "../../state/layout";
import { setPreferences, usePreferences } from "../../state/preferences";

/** Two columns cannot be read in a narrower pane. */
const NARROWEST_SPLIT = 420;

interface Props {
  workspace: WorkspaceId;
  files: ChangedFile[];
  allCollapsed: boolean;
  onToggleAll: () => void;
}

export function ReviewToolbar({ workspace, files, allCollapsed, onToggleAll }: Props) {
  const split = usePreferences((preferences) => preferences.splitDiffs);
  const { excluded } = useCommitPlan(workspace);
  const ids = files.map(({ id }) => id);
  const included = ids.filter((id) => !excluded.has(id)).length;
  const total = (side: "added" | "removed") => files.reduce((sum, file) => sum + file[side], 0);
  const bar = useRef<HTMLDivElement>(null);

  function setLayout(layout: "unified" | "split") {
    setPreferences({ splitDiffs: layout === "split" });
    if (layout === "split" && bar.current && bar.current.offsetWidth < NARROWEST_SPLIT) fillWithPane();
  }

  return (
    <div ref={bar} className="review-toolbar">
      <input
        ref={(box) => {
          if (box) box.indeterminate = included > 0 && included < ids.length;
        }}
        type="checkbox"
        aria-label={t.review.includeAll}
        title={t.review.includeAll}
        checked={included === ids.length}
        onChange={(event) => setIncluded(workspace, ids, event.target.checked)}
      />
      <span className="review-scope truncate">{t.review.uncommitted}</span>
      <DiffStat added={total("added")} removed={total("removed")} />
      <span className="spacer" />
      <Segmented
        label={t.review.layout}
        options={{ unified: t.review.unified, split: t.review.split }}
        value={split ? "split" : "unified"}
        onChange={setLayout}
      />
      <IconButton
        icon={allCollapsed ? ChevronsUpDown : ChevronsDownUp}
        label={allCollapsed ? t.review.expandAll : t.review.collapseAll}
        onClick={onToggleAll}
      />
    </div>
  );
}
