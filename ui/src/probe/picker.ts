import type { Order } from "./report";
import { selectorOf } from "./selector";

const SWALLOWED = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick", "auxclick"];

const OUTLINE = `all: initial; position: fixed; z-index: 2147483647; box-sizing: border-box; pointer-events: none;
  border: 2px solid #2f5fe0; border-radius: 2px; box-shadow: 0 0 0 1px #fff; background: #2f5fe01a`;

/** While it is on, the page gets no click. The outline stays on the pick, so that the picture shows it. */
export function picker(onPick: (selector: string) => void): Record<Order["treadle"], () => void> {
  let listening: AbortController | undefined;

  function pick() {
    listening?.abort();
    listening = new AbortController();
    const { signal } = listening;
    const options = { signal, capture: true };
    let hovered: EventTarget | null = null;
    let picked: Element | null = null;

    const hover = ({ target }: Event) => {
      hovered = target;
    };
    function swallow(event: Event) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.type !== "pointerdown" || !(event.target instanceof Element)) return;
      picked = event.target;
      onPick(selectorOf(picked));
    }
    window.addEventListener("pointermove", hover, options);
    for (const type of SWALLOWED) window.addEventListener(type, swallow, options);
    outline(() => picked ?? hovered, signal);
  }

  return { pick, clear: () => listening?.abort() };
}

/** It is placed on every frame, because scrolling, animation and hot reload all move an element. */
function outline(target: () => EventTarget | null, signal: AbortSignal): void {
  const box = document.createElement("treadle-outline");
  box.style.cssText = OUTLINE;
  document.documentElement.append(box);
  // The top layer is above the page's modal dialogs. Older webviews have none.
  box.popover = "manual";
  box.showPopover?.();
  signal.addEventListener("abort", () => box.remove());

  function place() {
    if (signal.aborted) return;
    const element = target();
    const area = element instanceof Element && element.isConnected ? element.getBoundingClientRect() : null;
    box.style.display = area ? "block" : "none";
    for (const side of ["left", "top", "width", "height"] as const) box.style[side] = `${area?.[side] ?? 0}px`;
    requestAnimationFrame(place);
  }
  place();
}
