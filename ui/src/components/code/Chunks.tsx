import type { ReactNode } from "react";
import { Nearby } from "../Nearby";

/** The height of a line of code that does not wrap, as `--line-code` sets it. */
export const LINE_HEIGHT = 20;
/** How many lines are drawn in the first frame. */
export const EAGER_LINES = 60;
const CHUNK_LINES = 40;

interface Props<Row> {
  rows: Row[];
  isEager: (firstRow: number) => boolean;
  onNear?: () => void;
  children: (row: Row, position: number) => ReactNode;
}

/** Lines of code, of which only those near the viewport are in the page. */
export function Chunks<Row>({ rows, isEager, onNear, children }: Props<Row>) {
  const starts = Array.from({ length: Math.ceil(rows.length / CHUNK_LINES) }, (_, chunk) => chunk * CHUNK_LINES);
  return starts.map((start) => (
    <Nearby
      key={start}
      estimate={Math.min(CHUNK_LINES, rows.length - start) * LINE_HEIGHT}
      eager={isEager(start)}
      onNear={onNear}
    >
      {() => rows.slice(start, start + CHUNK_LINES).map((row, offset) => children(row, start + offset))}
    </Nearby>
  ));
}
