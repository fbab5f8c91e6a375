import type { ReactNode } from "react";
import { Nearby } from "../Nearby";

/** The height of a line of code that does not wrap, as `--line-code` sets it. */
export const LINE_HEIGHT = 20;
/** How many lines are drawn in the first frame. */
export const EAGER_LINES = 60;
/** A short chunk is drawn within a frame. Each is watched in every frame, so a long text gets longer ones. */
const chunkLines = (rows: number) => (rows > 2000 ? 40 : 10);

interface Props<Row> {
  rows: Row[];
  isEager: (firstRow: number) => boolean;
  onNear?: () => void;
  children: (row: Row, position: number) => ReactNode;
}

/** Lines of code, of which only those near the viewport are in the page. */
export function Chunks<Row>({ rows, isEager, onNear, children }: Props<Row>) {
  const size = chunkLines(rows.length);
  const starts = Array.from({ length: Math.ceil(rows.length / size) }, (_, chunk) => chunk * size);
  return starts.map((start) => (
    <Nearby
      key={start}
      estimate={Math.min(size, rows.length - start) * LINE_HEIGHT}
      eager={isEager(start)}
      onNear={onNear}
    >
      {() => rows.slice(start, start + size).map((row, offset) => children(row, start + offset))}
    </Nearby>
  ));
}
