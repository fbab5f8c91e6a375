import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useRef, useState } from "react";
import type { Shown } from "../generated/api";
import { spellOut } from "../text/spans";
import { ShownText } from "./ShownText";
import "./tree.css";

export interface TreeRow {
  key: string;
  name: Shown;
  depth: number;
  /** Set for a folder. */
  open?: boolean;
  faint?: boolean;
}

interface Props<Row> {
  label: string;
  /** Those that can be seen, from top to bottom. */
  rows: Row[];
  selected: string | undefined;
  onChoose: (row: Row) => void;
  /** What follows a row's name. */
  detail: (row: Row) => ReactNode;
}

const ROW_HEIGHT = 24;
const INDENT = 12;

/** Only the rows in view are in the page, so the tree itself keeps the focus. */
export function Tree<Row extends TreeRow>({ label, rows, selected, onChoose, detail }: Props<Row>) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [activeKey, setActiveKey] = useState(selected);
  const active = Math.max(
    0,
    rows.findIndex(({ key }) => key === activeKey),
  );
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });

  const showSelected = useEffectEvent((key: string | undefined) => {
    const index = rows.findIndex((row) => row.key === key);
    if (index >= 0) list.scrollToIndex(index);
  });
  useEffect(() => showSelected(selected), [selected]);

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[active];
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const parent = rows.findLastIndex(({ depth }, index) => index < active && depth < row.depth);
    const moves: Record<string, number | "choose"> = {
      ArrowDown: active + 1,
      ArrowUp: active - 1,
      Home: 0,
      End: rows.length - 1,
      ArrowRight: row.open === false ? "choose" : active + (row.open ? 1 : 0),
      ArrowLeft: row.open ? "choose" : parent,
      Enter: "choose",
      " ": "choose",
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    if (move === "choose") onChoose(row);
    else if (rows[move]) {
      setActiveKey(rows[move].key);
      list.scrollToIndex(move);
    }
  }

  return (
    <div
      ref={box}
      className="tree"
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={`${id}-${active}`}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize(), paddingTop: list.getVirtualItems()[0]?.start }}>
        {list.getVirtualItems().map(({ index }) => {
          const row = rows[index];
          if (!row) return null;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the keys
            <div
              key={row.key}
              id={`${id}-${index}`}
              className="tree-row"
              role="treeitem"
              title={spellOut(row.name)}
              aria-level={row.depth + 1}
              aria-expanded={row.open}
              aria-selected={row.key === selected}
              data-active={index === active}
              data-faint={row.faint}
              style={{ paddingLeft: 4 + row.depth * INDENT }}
              onClick={() => {
                setActiveKey(row.key);
                onChoose(row);
              }}
            >
              <span className="tree-twist">
                {row.open !== undefined && (row.open ? <ChevronDown /> : <ChevronRight />)}
              </span>
              <span className="spacer truncate">
                <ShownText text={row.name} />
              </span>
              {detail(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
