import type { ApiError, TerminalId } from "../generated/api";
import { decode } from "./bytes";
import { type Call, errorOf } from "./calls";

/** xterm parses one write without a pause, and gives way only between writes. */
const SLICE_BYTES = 16 * 1024;
/** After this much parsing, a frame is painted before any more is read. */
const BUSY_MS = 40;
const RETRY_MS = 1000;

export interface Screen {
  write: (bytes: Uint8Array, onParsed?: () => void) => void;
  setReplaying: (replaying: boolean) => void;
  /** With null, reading works again. */
  setError: (error: ApiError | null) => void;
}

/** Draws a terminal's output until its end. It asks for more only when the last piece has been parsed. */
export async function pump(call: Call, terminal: TerminalId, screen: Screen): Promise<void> {
  let from = 0;
  let busyMs = 0;
  let failing = false;
  for (;;) {
    try {
      const { bytes, next, isReplay, isLast } = await call("read_terminal", { terminal, from });
      if (failing) screen.setError(null);
      failing = false;
      const start = performance.now();
      screen.setReplaying(isReplay);
      await parse(screen, decode(bytes));
      screen.setReplaying(false);
      if (isLast) return;
      from = next;
      busyMs += performance.now() - start;
    } catch (thrown) {
      const error = errorOf(thrown);
      screen.setError(error);
      if (error.code !== "internal" && error.code !== "busy") return;
      failing = true;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    if (busyMs < BUSY_MS) continue;
    busyMs = 0;
    await nextFrame();
  }
}

function parse(screen: Screen, bytes: Uint8Array): Promise<void> {
  return new Promise((parsed) => {
    if (bytes.length === 0) parsed();
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      const end = at + SLICE_BYTES;
      screen.write(bytes.subarray(at, end), end >= bytes.length ? parsed : undefined);
    }
  });
}

/** A hidden page gets no frames, and must go on reading. */
function nextFrame(): Promise<void> {
  return new Promise((resume) => {
    const frame = requestAnimationFrame(() => resume());
    setTimeout(() => {
      cancelAnimationFrame(frame);
      resume();
    }, BUSY_MS);
  });
}
