import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { isComposing, isForPopup } from "../../components/keyboard";
import { useHeldOrder } from "../../components/useHeldOrder";
import { useIsOnScreen } from "../../components/useIsOnScreen";
import type { ProjectId, ThreadId, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { useAgentsOpen } from "../../state/agentsView";
import type { Place } from "../../state/navigation";
import { useOverview } from "../../state/overview";
import { archiveThreads, restoreThreads } from "../../state/threadActions";
import { type Entry, HEIGHTS, listEntries } from "./entries";
import { ProjectRow } from "./ProjectRow";
import { SelectionBar } from "./SelectionBar";
import { ThreadRowView } from "./ThreadRowView";
import { useSelection } from "./useSelection";

/** Tab stops at one thread only, and the arrow keys move between threads. */
export function ThreadList({ place, archive }: { place: Place; archive: boolean }) {
  const { projects, threads } = useOverview();
  const agentsOpen = useAgentsOpen();
  const [folded, setFolded] = useState<ProjectId[]>([]);
  const [focused, setFocused] = useState<ThreadId | null>(null);
  const live = useMemo(() => listEntries(projects, threads, archive, folded), [projects, threads, archive, folded]);
  const { entries, pointer } = useHeldOrder(live);
  const rows = useMemo(() => entries.flatMap((entry) => (entry.type === "thread" ? [entry.row] : [])), [entries]);
  const { selected, select, clear } = useSelection(rows, place.thread);

  const indexOf = (thread: ThreadId | null) => entries.findIndex(({ key }) => key === thread);
  const openIndex = indexOf(place.thread);
  const firstIndex = entries.findIndex(({ type }) => type === "thread");
  const tabStop = [indexOf(focused), openIndex, firstIndex].find((index) => index >= 0);

  const isOnScreen = useIsOnScreen();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => HEIGHTS[entries[index]?.type ?? "thread"],
    getItemKey: useCallback((index: number) => entries[index]?.key ?? index, [entries]),
    rangeExtractor: useCallback(
      (range: Range) => [...new Set([...defaultRangeExtractor(range), tabStop ?? 0])].sort((a, b) => a - b),
      [tabStop],
    ),
    // So that rows are drawn before the list has been measured.
    initialRect: { width: 0, height: innerHeight },
    overscan: isOnScreen ? 8 : 0,
  });

  const revealed = useRef<ThreadId | null>(null);
  useEffect(() => {
    if (openIndex < 0 || revealed.current === place.thread) return;
    revealed.current = place.thread;
    list.scrollToIndex(openIndex);
  }, [list, openIndex, place.thread]);

  function focus({ id }: ThreadRow) {
    // A row far from the view is in the page only once it is the tab stop.
    flushSync(() => setFocused(id));
    scroller.current?.querySelector<HTMLElement>("[data-entry=true]")?.focus();
  }

  /** The focus goes on to a row that stays, so that Delete can be pressed again. */
  function move(leaving: ThreadRow[]) {
    const last = rows.findLastIndex((row) => leaving.includes(row));
    const next = rows[last + 1] ?? rows.findLast((row) => !leaving.includes(row));
    clear();
    if (next) focus(next);
    void (archive ? restoreThreads(leaving) : archiveThreads(leaving));
  }

  function onKeyDown(event: KeyboardEvent) {
    const at = rows.findIndex(({ id }) => id === focused);
    const row = rows[at];
    if (!row || !(event.target instanceof Element && event.target.matches("[data-entry]"))) return;
    const next = rows[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key] ?? -1];
    if (next) {
      if (selected.length === 0) select(row.id, "none");
      select(next.id, event.shiftKey ? "range" : "none");
      focus(next);
    } else if (event.key === "Delete" && !archive) {
      if (!event.repeat) move(selected.length > 0 ? selected : [row]);
    } else return;
    event.preventDefault();
  }

  // Wherever the focus is, Esc must not get as far as stopping the run.
  const hasSelection = selected.length > 0;
  useEffect(() => {
    function onEscape(event: globalThis.KeyboardEvent) {
      if (event.key !== "Escape" || event.defaultPrevented || isComposing(event) || isForPopup(event)) return;
      event.preventDefault();
      clear();
    }
    if (hasSelection) document.addEventListener("keydown", onEscape);
    return () => document.removeEventListener("keydown", onEscape);
  }, [hasSelection, clear]);

  function draw(entry: Entry, index: number) {
    if (entry.type === "none") return <p className="sidebar-none">{t.sidebar.noThreads}</p>;
    if (entry.type === "thread") {
      return (
        <ThreadRowView
          row={entry.row}
          open={index === openIndex && !agentsOpen}
          tabStop={index === tabStop}
          selected={selected.includes(entry.row)}
          onFocus={setFocused}
          onSelect={select}
        />
      );
    }
    const { id } = entry.project;
    return (
      <ProjectRow
        project={entry.project}
        current={id === place.project.id && !place.thread && !agentsOpen}
        open={!folded.includes(id)}
        onFold={(open) => setFolded(open ? folded.filter((other) => other !== id) : [...folded, id])}
      />
    );
  }

  return (
    <>
      <div ref={scroller} className="sidebar-list" {...pointer}>
        {entries.length === 0 && <p className="sidebar-none">{t.sidebar.noArchived}</p>}
        <ul style={{ height: list.getTotalSize() }} onKeyDown={onKeyDown}>
          {list.getVirtualItems().map(({ key, index, start, size }) => (
            <li key={key} style={{ top: start, height: size }}>
              {entries[index] && draw(entries[index], index)}
            </li>
          ))}
        </ul>
      </div>
      {hasSelection && (
        <SelectionBar count={selected.length} archive={archive} onMove={() => move(selected)} onClear={clear} />
      )}
    </>
  );
}
