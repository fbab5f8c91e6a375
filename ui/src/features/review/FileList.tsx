import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useMemo, useRef, useState } from "react";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { Scroller } from "../../components/Scroller";
import type { ChangedFile, Comment, FileId, OfReview } from "../../generated/api";
import { t } from "../../messages";
import { useCommitPlan } from "../../state/commits";
import { usePreferences } from "../../state/preferences";
import type { Changes } from "../../state/review";
import { ChangeTree } from "./ChangeTree";
import { bodyEstimate } from "./FileBody";
import { FileCard } from "./FileCard";
import { ListControls } from "./ListControls";
import { useHunkKeys } from "./useHunkKeys";
import { useScrollAnchor } from "./useScrollAnchor";

/** A collapsed file's card and the gap under it. */
const COLLAPSED_HEIGHT = 46;
const NO_COMMENTS: Comment[] = [];

/** A file that was folded or unfolded by hand. That holds until it becomes viewed, or stops being so. */
type Folds = ReadonlyMap<FileId, { open: boolean; viewed: boolean }>;

export function FileList({ of, changes: { files, comments } }: { of: OfReview; changes: Changes }) {
  const treeShown = usePreferences((preferences) => !preferences.fileTreeHidden) && files.length > 1;
  const { excluded } = useCommitPlan(of.place.workspace);
  const [folds, setFolds] = useState<Folds>(new Map());
  const commentsByFile = useMemo(() => {
    const byFile = new Map<FileId, Comment[]>();
    for (const comment of comments) byFile.set(comment.file, [...(byFile.get(comment.file) ?? []), comment]);
    return byFile;
  }, [comments]);

  function isOpen({ id, viewed, lockFile }: ChangedFile): boolean {
    const fold = folds.get(id);
    return fold?.viewed === viewed ? fold.open : !viewed && !lockFile;
  }

  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => files[index]?.id ?? index, [files]),
    estimateSize(index) {
      const file = files[index];
      return COLLAPSED_HEIGHT + (file && isOpen(file) ? bodyEstimate(file) : 0);
    },
    overscan: 1,
  });
  useScrollAnchor(list, files);
  useHunkKeys(scroller);

  const setOpen = useCallback(({ id, viewed }: ChangedFile, open: boolean) => {
    setFolds((old) => new Map(old).set(id, { open, viewed }));
  }, []);

  const allCollapsed = !files.some(isOpen);
  function toggleAll() {
    setFolds(new Map(files.map(({ id, viewed }) => [id, { open: allCollapsed, viewed }])));
    list.measure();
    list.scrollToOffset(0);
  }

  function goTo(file: ChangedFile) {
    setOpen(file, true);
    list.scrollToIndex(files.indexOf(file), { align: "start" });
  }

  const { range, scrollRect } = list;
  const inView = (index: number) => range !== null && range.startIndex <= index && index <= range.endIndex;
  const linesInView = Math.ceil((scrollRect?.height ?? 0) / LINE_HEIGHT);

  return (
    <>
      <ListControls of={of} files={files} allCollapsed={allCollapsed} onToggleAll={toggleAll} />
      <div className="review-body">
        {treeShown && <ChangeTree files={files} current={files[range?.startIndex ?? 0]?.id} onChoose={goTo} />}
        <Scroller ref={scroller} className="review-files" label={t.review.list}>
          <div style={{ height: list.getTotalSize(), paddingTop: list.getVirtualItems()[0]?.start }}>
            {list.getVirtualItems().map(({ key, index }) => {
              const file = files[index];
              return (
                <div key={key} ref={list.measureElement} className="review-row" data-index={index}>
                  {file && (
                    <FileCard
                      of={of}
                      file={file}
                      comments={commentsByFile.get(file.id) ?? NO_COMMENTS}
                      included={!excluded.has(file.id)}
                      open={isOpen(file)}
                      eagerLines={inView(index) ? linesInView : 0}
                      onFold={setOpen}
                    />
                  )}
                </div>
              );
            })}
          </div>
        </Scroller>
      </div>
    </>
  );
}
