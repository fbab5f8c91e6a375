import type { Calls, OfThread, Preferences, Streams, ThreadUpdate } from "../../generated/api";
import type { Numbered, Transport } from "../transport";
import { ownCalls, savedPosition } from "./ownCalls";
import { postCall } from "./requests";
import { useSession } from "./session";
import { connectStreams } from "./socket";

/** The window's frame follows these, and is complete without them. The server would refuse them, so they stay silent. */
const SILENT: (keyof Streams)[] = ["watch_git", "watch_terminals"];

/** Reaches the server that the page came from. `usual` are the preferences of a browser that has saved none. */
export function httpTransport(usual: Preferences): Transport {
  const own = ownCalls(usual);
  let streams: ReturnType<typeof connectStreams> | undefined;

  useSession.subscribe((now, before) => {
    if (now.token === before.token) return;
    streams?.end();
    streams = undefined;
  });

  return {
    remote: true,
    async call<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]) {
      const served = own[name];
      return served ? served(input) : ((await postCall(name, input)) as Calls[Name]["output"]);
    },
    async open(name, input, receive, fail = console.error) {
      const { token } = useSession.getState();
      if (token === null || SILENT.includes(name)) return async () => {};
      streams ??= connectStreams(token);
      const pass = receive as (message: Numbered<unknown>) => void;
      const close = streams.open({
        name,
        input,
        fail,
        receive: ({ seq, update }) =>
          pass({
            seq,
            update: name === "watch_thread" ? withOwnPosition(input as OfThread, update as ThreadUpdate) : update,
          }),
      });
      return async () => close();
    },
  };
}

/** The engine's position is the window's. */
function withOwnPosition({ thread }: OfThread, update: ThreadUpdate): ThreadUpdate {
  return update.type === "snapshot" ? { ...update, position: savedPosition(thread) } : update;
}
