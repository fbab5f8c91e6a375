import type { Calls, Streams } from "../generated/api";

/** One message of a stream. The first has `seq` 0. */
export interface Numbered<Update> {
  seq: number;
  update: Update;
}

/** How commands reach the engine. */
export interface Transport {
  call<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]): Promise<Calls[Name]["output"]>;
  /** Resolves to the function that ends the stream. Messages can arrive before it does. */
  open<Name extends keyof Streams>(
    name: Name,
    input: Streams[Name]["input"],
    receive: (message: Numbered<Streams[Name]["update"]>) => void,
  ): Promise<() => Promise<void>>;
}

let current: Transport | undefined;

export function setTransport(next: Transport): void {
  current = next;
}

export function transport(): Transport {
  if (!current) throw new Error("setTransport must run before the first command");
  return current;
}
