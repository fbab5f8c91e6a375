import type { CommandEnd } from "../generated/api";
import { t } from "../messages";

export function endOf(end: CommandEnd | null): string | undefined {
  switch (end?.type) {
    case "exited":
      return t.transcript.exit(end.code);
    case "signalled":
      return t.transcript.signal(end.signal);
    case "timedOut":
      return t.transcript.timedOut;
    case "stopped":
      return t.transcript.status.stopped;
    case undefined:
      return undefined;
  }
}
