import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown } from "lucide-react";
import { useCallback, useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Button } from "../../components/Button";
import { Scroller } from "../../components/Scroller";
import { useIsOnScreen } from "../../components/useIsOnScreen";
import type { ItemId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useSentCount } from "../../state/sending";
import { OlderStatus } from "./OlderStatus";
import { RowView } from "./RowView";
import { rowIndexOf, toRows } from "./rows";
import { FoundItem } from "./useFold";
import { useFollowing } from "./useFollowing";
import { useFound } from "./useFound";
import { useSavedPosition } from "./useSavedPosition";
import { Watched } from "./watched";
import "./transcript.css";
import "./cards.css";

const ROW_ESTIMATE = 64;
/** The next older page is asked for this far from the top. */
const LOAD_AHEAD = 800;

interface Props {
  thread: ThreadId;
  /** The item to open at, or null for the bottom. */
  position: ItemId | null;
}

export default function Transcript({ thread, position }: Props) {
  const { useThread, loadOlder } = useContext(Watched);
  const page = useThread((open) => open.page);
  const seams = useThread((open) => open.seams);
  const olderIdle = useThread((open) => open.older === "idle");
  const seeking = useThread((open) => open.seeking);
  const rows = useMemo(() => toRows(page.items, seams), [page.items, seams]);
  const [startIndex] = useState(() => (position ? rowIndexOf(rows, position) : -1));
  const [placed, setPlaced] = useState(startIndex < 0);

  const isOnScreen = useIsOnScreen();
  const scroller = useRef<HTMLElement>(null);
  const { following, follow, keepUp, leave } = useFollowing(scroller, startIndex < 0);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => ROW_ESTIMATE,
    initialOffset: (startIndex < 0 ? rows.length : startIndex) * ROW_ESTIMATE,
    anchorTo: "end",
    paddingStart: 14,
    paddingEnd: 12,
    overscan: isOnScreen ? 6 : 0,
  });

  useLayoutEffect(() => {
    if (startIndex >= 0) list.scrollToIndex(startIndex, { align: "start", onSettled: () => setPlaced(true) });
  }, [list, startIndex]);
  const found = useFound(list, rows, leave);
  useLayoutEffect(keepUp);
  useEffect(() => useSentCount.subscribe(follow), [follow]);

  const offset = list.scrollOffset ?? 0;
  const topRow = rows[list.getVirtualItemForOffset(offset + 1)?.index ?? 0];
  useSavedPosition(thread, position, !placed ? position : following ? null : (topRow?.key ?? null));

  // Until it is on screen, the offset says that it is at the top.
  const wantsOlder = isOnScreen && placed && page.hasOlder && olderIdle && offset < LOAD_AHEAD;
  useEffect(() => {
    if (wantsOlder) void loadOlder();
  }, [wantsOlder, loadOlder]);

  return (
    <>
      <Scroller ref={scroller} className="transcript" label={t.transcript.label} data-part>
        <div
          className="transcript-rows"
          style={{ height: list.getTotalSize(), paddingTop: list.getVirtualItems()[0]?.start }}
        >
          {list.getVirtualItems().map(({ key, index }) => (
            <div
              key={key}
              ref={list.measureElement}
              className="transcript-row"
              data-index={index}
              data-found={index === found?.index || undefined}
            >
              <FoundItem value={index === found?.index ? found.item : null}>
                {rows[index] && <RowView thread={thread} row={rows[index]} last={index === rows.length - 1} />}
              </FoundItem>
            </div>
          ))}
        </div>
      </Scroller>
      {(seeking || offset < LOAD_AHEAD) && <OlderStatus />}
      {!following && (
        <div className="transcript-jump">
          <Button onClick={follow}>
            <ArrowDown />
            {t.transcript.jump}
          </Button>
        </div>
      )}
    </>
  );
}
