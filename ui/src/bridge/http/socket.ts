import type { ApiError } from "../../generated/api";
import type { Numbered } from "../transport";
import { tokenRefused, useSession } from "./session";

const REFUSED = 4401;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;
/** A phone that has slept for this long may hold a dead connection, and not know it. */
const ASLEEP_MS = 30_000;

export interface Watch {
  name: string;
  input: unknown;
  receive: (message: Numbered<unknown>) => void;
  fail: (error: ApiError) => void;
}

/** Each connection numbers from 0. `first` is added to that, so a watcher sees a new snapshot and no gap. */
type OpenWatch = Watch & { first: number; next: number };

type Frame = { id: number; message: Numbered<unknown> } | { id: number; error: ApiError };

/** All the streams of one token, on one connection that is made again whenever it is lost. */
export function connectStreams(token: string) {
  const watches = new Map<number, OpenWatch>();
  const listening = new AbortController();
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastId = 0;
  let wait = FIRST_WAIT_MS;
  let hiddenAt = Date.now();

  function connect(): void {
    disconnect();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/socket`);
    socket.onopen = () => {
      send({ token });
      for (const [id, watch] of watches) begin(id, watch);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      wait = FIRST_WAIT_MS;
      if (useSession.getState().reconnecting) useSession.setState({ reconnecting: false });
      deliver(JSON.parse(data) as Frame);
    };
    socket.onclose = ({ code }) => {
      disconnect();
      if (code === REFUSED) return tokenRefused(token);
      useSession.setState({ reconnecting: true });
      timer = setTimeout(connect, wait);
      wait = Math.min(2 * wait, LONGEST_WAIT_MS);
    };
  }

  function disconnect(): void {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = undefined;
  }

  function send(frame: object): void {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
  }

  function begin(id: number, watch: OpenWatch): void {
    watch.first = watch.next;
    send({ id, name: watch.name, input: watch.input });
  }

  function deliver(frame: Frame): void {
    const watch = watches.get(frame.id);
    if (!watch) return;
    if ("error" in frame) {
      watches.delete(frame.id);
      watch.fail(frame.error);
      return;
    }
    const seq = watch.first + frame.message.seq;
    watch.next = seq + 1;
    watch.receive({ seq, update: frame.message.update });
  }

  function followVisibility(): void {
    if (document.hidden) hiddenAt = Date.now();
    else if (!socket || Date.now() - hiddenAt > ASLEEP_MS) connect();
  }

  window.addEventListener("online", connect, { signal: listening.signal });
  document.addEventListener("visibilitychange", followVisibility, { signal: listening.signal });
  connect();

  return {
    /** It returns the function that ends the stream. */
    open(wanted: Watch): () => void {
      const id = ++lastId;
      const watch = { ...wanted, first: 0, next: 0 };
      watches.set(id, watch);
      begin(id, watch);
      return () => {
        if (watches.delete(id)) send({ id });
      };
    },
    end(): void {
      listening.abort();
      disconnect();
    },
  };
}
