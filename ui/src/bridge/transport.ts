import type { Calls, Streams } from "../generated/api";

/** One message of a stream. The first has `seq` 0. */
export interface Numbered<Update> {
  seq: number;
  update: Update;
}

/** How commands reach the engine. */
export interface Transport {
  /** The engine is reached over HTTP, and offers only the commands of a remote client. */
  readonly remote?: boolean;
  call<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]): Promise<Calls[Name]["output"]>;
  /** Resolves to the function that ends the stream. Messages can arrive before it does, and `fail` after. */
  open<Name extends keyof Streams>(
    name: Name,
    input: Streams[Name]["input"],
    receive: (message: Numbered<Streams[Name]["update"]>) => void,
    fail?: (thrown: unknown) => void,
  ): Promise<() => Promise<void>>;
}

let current: Transport | undefined;

export function setTransport(next: Transport): void {
  current = next;
}

/** It never changes once the app is drawn. */
export function isRemote(): boolean {
  return current?.remote === true;
}

export function transport(): Transport {
  if (!current) throw new Error("setTransport must run before the first command");
  return current;
}
