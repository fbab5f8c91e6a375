import { Channel, invoke } from "@tauri-apps/api/core";
import type { Transport } from "./transport";

export const inTauri = "__TAURI_INTERNALS__" in window;

export const tauriTransport: Transport = {
  call: (name, input) => invoke(name, { input }),
  async open(name, input, receive) {
    const id = await invoke<number>(name, { input, channel: new Channel(receive) });
    return () => invoke("unsubscribe", { input: id });
  },
};
