import type { ApiError, Streams } from "../generated/api";
import { toApiError } from "./errors";
import { type Numbered, transport } from "./transport";

/** The streams that cost nothing to open again. */
type Watch = Extract<keyof Streams, `watch_${string}`>;

/** Follows a stream until the returned function is called. After a gap it starts again from a snapshot. */
export function subscribe<Name extends Watch>(
  name: Name,
  input: Streams[Name]["input"],
  onUpdate: (update: Streams[Name]["update"]) => void,
  onError: (error: ApiError) => void,
): () => void {
  let end = () => {};

  function start() {
    let live = true;
    let expected = 0;
    const receive = ({ seq, update }: Numbered<Streams[Name]["update"]>) => {
      if (!live) return;
      if (seq === expected++) return onUpdate(update);
      end();
      start();
    };
    const fail = (thrown: unknown) => {
      if (live) onError(toApiError(thrown));
    };
    const opened = transport().open(name, input, receive, fail).catch(fail);
    end = () => {
      if (!live) return;
      live = false;
      opened.then((close) => close?.()).catch(console.error);
    };
  }

  start();
  return () => end();
}
