import { Channel, invoke } from "@tauri-apps/api/core";
import { nextPaint } from "./nextPaint";
import type { Transport } from "./transport";

export const inTauri = "__TAURI_INTERNALS__" in window;

let held = Promise.resolve();

/** Keeps commands back until the next frame is painted, which their work and their answers would delay. */
export function holdUntilPainted(): void {
  held = nextPaint();
}

export const tauriTransport: Transport = {
  call: (name, input) => held.then(() => invoke(name, { input })),
  async open(name, input, receive) {
    type Message = Parameters<typeof receive>[0];
    const channel = new Channel<Message>((message) => void opened.then(() => receive(message)));
    const opened = held
      .then(() => invoke<{ id: number; first: Message | null }>(name, { input, channel }))
      .then(({ id, first }) => {
        if (first) receive(first);
        return id;
      });
    const id = await opened;
    return () => invoke("unsubscribe", { input: id });
  },
};
