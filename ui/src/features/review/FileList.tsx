import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useRef, useState } from "react";
import { Scroller } from "../../components/Scroller";
import type { ChangedFile, FileId, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { useCommitPlan } from "../../state/commits";
import { usePreferences } from "../../state/preferences";
import { bodyEstimate, FileCard } from "./FileCard";
import { ReviewToolbar } from "./ReviewToolbar";
import { useHunkKeys } from "./useHunkKeys";
import { useScrollAnchor } from "./useScrollAnchor";

/** A collapsed file's card and the gap under it. */
const COLLAPSED_HEIGHT = 46;

export function FileList({ workspace, files }: { workspace: WorkspaceId; files: ChangedFile[] }) {
  const split = usePreferences((preferences) => preferences.splitDiffs);
  const { excluded } = useCommitPlan(workspace);
  const [collapsed, setCollapsed] = useState<ReadonlySet<FileId>>(new Set());
  const setOpen = useCallback((file: FileId, open: boolean) => {
    setCollapsed((old) => new Set(open ? [...old].filter((other) => other !== file) : [...old, file]));
  }, []);

  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => files[index]?.id ?? index, [files]),
    estimateSize(index) {
      const file = files[index];
      return COLLAPSED_HEIGHT + (file && !collapsed.has(file.id) ? bodyEstimate(file) : 0);
    },
    overscan: 2,
  });
  useScrollAnchor(list, files);
  useHunkKeys(scroller);

  const allCollapsed = files.every(({ id }) => collapsed.has(id));
  function toggleAll() {
    setCollapsed(new Set(allCollapsed ? [] : files.map(({ id }) => id)));
    list.measure();
    list.scrollToOffset(0);
  }

  return (
    <>
      <ReviewToolbar workspace={workspace} files={files} allCollapsed={allCollapsed} onToggleAll={toggleAll} />
      <Scroller ref={scroller} className="review-files" label={t.review.list}>
        <div style={{ height: list.getTotalSize(), paddingTop: list.getVirtualItems()[0]?.start }}>
          {list.getVirtualItems().map(({ key, index }) => {
            const file = files[index];
            return (
              <div key={key} ref={list.measureElement} className="review-row" data-index={index}>
                {file && (
                  <FileCard
                    workspace={workspace}
                    file={file}
                    split={split}
                    included={!excluded.has(file.id)}
                    open={!collapsed.has(file.id)}
                    onFold={setOpen}
                  />
                )}
              </div>
            );
          })}
        </div>
      </Scroller>
    </>
  );
}
