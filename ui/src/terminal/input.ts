import type { TerminalId } from "../generated/api";
import type { Binary } from "./bytes";
import type { Call } from "./calls";

const MOST_BYTES = 64 * 1024;

/** Requests can overtake each other, so one is under way at a time and what is typed meanwhile joins the next. */
export function writer(call: Call, terminal: TerminalId, onError: (thrown: unknown) => void) {
  let waiting: Binary = "";
  let busy = false;

  return async (bytes: Binary): Promise<void> => {
    waiting += bytes;
    if (busy) return;
    busy = true;
    try {
      while (waiting !== "") {
        const piece = waiting.slice(0, MOST_BYTES);
        waiting = waiting.slice(MOST_BYTES);
        await call("write_terminal", { terminal, bytes: btoa(piece) });
      }
    } catch (thrown) {
      // The rest of a command must not run without its start.
      waiting = "";
      onError(thrown);
    }
    busy = false;
  };
}

/** One request at a time here too, and only the latest size counts. */
export function resizer(call: Call, terminal: TerminalId, onError: (thrown: unknown) => void) {
  let latest = 0;
  let work: Promise<unknown> = Promise.resolve();

  return (columns: number, rows: number): void => {
    const own = ++latest;
    work = work.then(() => own === latest && call("resize_terminal", { terminal, columns, rows })).catch(onError);
  };
}

/** Device attributes, status, cursor, mode and window reports, focus reports, and any DCS or OSC string. */
const REPLY = /^(\[[?>]?[\d;]*(c|n|R|t|\$y)$|\[[IO]$|[P\]].)/s;

/** Whether xterm says this in answer to a program, and not because a key was pressed. */
export function isReply(data: string): boolean {
  return data.startsWith("\x1b") && REPLY.test(data.slice(1));
}
