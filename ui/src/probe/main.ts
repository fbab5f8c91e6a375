import { watchAddress } from "./address";
import { watchErrors } from "./errors";
import { picker } from "./picker";
import { mapPorts } from "./ports";
import type { Order } from "./report";
import { sender } from "./sender";

mapPorts(location);

// Only the preview's own document reports: a frame inside it would speak for the wrong address.
if (window.parent !== window && window.parent === window.top) {
  const send = sender(window.fetch.bind(window));
  const orders = picker((selector) => send({ type: "picked", selector }));
  watchAddress(send);
  watchErrors((text) => send({ type: "error", text }));
  window.addEventListener("message", (event: MessageEvent<Partial<Order> | null>) => {
    const order = event.data?.treadle;
    if (event.source !== window.parent || (order !== "pick" && order !== "clear")) return;
    event.stopImmediatePropagation();
    orders[order]();
  });
}
