import { ChevronsDownUp, ChevronsUpDown, ListTree } from "lucide-react";
import { useRef } from "react";
import { isRemote } from "../../bridge/transport";
import { IconButton } from "../../components/Button";
import { Segmented } from "../../components/Segmented";
import type { ChangedFile, OfReview } from "../../generated/api";
import { t } from "../../messages";
import { setIncluded, useCommitPlan } from "../../state/commits";
import { fillWithPane } from "../../state/layout";
import { setPreferences, usePreferences } from "../../state/preferences";

/** Two columns cannot be read in a narrower pane. */
const NARROWEST_SPLIT = 420;

interface Props {
  of: OfReview;
  files: ChangedFile[];
  allCollapsed: boolean;
  onToggleAll: () => void;
}

export function ListControls({ of: { place, scope }, files, allCollapsed, onToggleAll }: Props) {
  const split = usePreferences((preferences) => preferences.splitDiffs);
  const treeHidden = usePreferences((preferences) => preferences.fileTreeHidden);
  const ignoreWhitespace = usePreferences((preferences) => preferences.ignoreWhitespace);
  const { excluded } = useCommitPlan(place.workspace);
  const ids = files.map(({ id }) => id);
  const included = ids.filter((id) => !excluded.has(id)).length;
  const bar = useRef<HTMLDivElement>(null);

  function setLayout(layout: "unified" | "split") {
    setPreferences({ splitDiffs: layout === "split" });
    if (layout === "split" && bar.current && bar.current.offsetWidth < NARROWEST_SPLIT) fillWithPane();
  }

  return (
    <div ref={bar} className="review-controls">
      {scope.type === "uncommitted" && !isRemote() && (
        <input
          ref={(box) => {
            if (box) box.indeterminate = included > 0 && included < ids.length;
          }}
          type="checkbox"
          aria-label={t.review.includeAll}
          title={t.review.includeAll}
          checked={included === ids.length}
          onChange={(event) => setIncluded(place.workspace, ids, event.target.checked)}
        />
      )}
      <span className="spacer dim small truncate">
        {t.review.progress(files.filter(({ viewed }) => viewed).length, files.length)}
        {ignoreWhitespace && t.review.whitespaceIgnored}
      </span>
      <Segmented
        label={t.review.layout}
        options={{ unified: t.review.unified, split: t.review.split }}
        value={split ? "split" : "unified"}
        onChange={setLayout}
      />
      {files.length > 1 && (
        <IconButton
          icon={ListTree}
          label={t.review.showTree}
          aria-pressed={!treeHidden}
          onClick={() => setPreferences({ fileTreeHidden: !treeHidden })}
        />
      )}
      <IconButton
        icon={allCollapsed ? ChevronsUpDown : ChevronsDownUp}
        label={allCollapsed ? t.review.expandAll : t.review.collapseAll}
        onClick={onToggleAll}
      />
    </div>
  );
}
