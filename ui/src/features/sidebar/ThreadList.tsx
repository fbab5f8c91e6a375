import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { useHeldOrder } from "../../components/useHeldOrder";
import type { ProjectId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useAgentsOpen } from "../../state/agentsView";
import type { Place } from "../../state/navigation";
import { useOverview } from "../../state/overview";
import { type Entry, HEIGHTS, listEntries } from "./entries";
import { ProjectRow } from "./ProjectRow";
import { ThreadRowView } from "./ThreadRowView";

/** Tab stops at one thread only, and the arrow keys move between threads. */
export function ThreadList({ place, archive }: { place: Place; archive: boolean }) {
  const { projects, threads } = useOverview();
  const agentsOpen = useAgentsOpen();
  const [folded, setFolded] = useState<ProjectId[]>([]);
  const [focused, setFocused] = useState<ThreadId | null>(null);
  const live = useMemo(() => listEntries(projects, threads, archive, folded), [projects, threads, archive, folded]);
  const { entries, pointer } = useHeldOrder(live);

  const indexOf = (thread: ThreadId | null) => entries.findIndex(({ key }) => key === thread);
  const openIndex = indexOf(place.thread);
  const firstIndex = entries.findIndex(({ type }) => type === "thread");
  const tabStop = [indexOf(focused), openIndex, firstIndex].find((index) => index >= 0);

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
    overscan: 8,
  });

  const revealed = useRef<ThreadId | null>(null);
  useEffect(() => {
    if (openIndex < 0 || revealed.current === place.thread) return;
    revealed.current = place.thread;
    list.scrollToIndex(openIndex);
  }, [list, openIndex, place.thread]);

  function draw(entry: Entry, index: number) {
    if (entry.type === "none") return <p className="sidebar-none">{t.sidebar.noThreads}</p>;
    if (entry.type === "thread") {
      return (
        <ThreadRowView
          row={entry.row}
          open={index === openIndex && !agentsOpen}
          tabStop={index === tabStop}
          onFocus={setFocused}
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
    <div ref={scroller} className="sidebar-list" {...pointer}>
      {entries.length === 0 && <p className="sidebar-none">{t.sidebar.noArchived}</p>}
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start, size }) => (
          <li key={key} style={{ top: start, height: size }}>
            {entries[index] && draw(entries[index], index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
