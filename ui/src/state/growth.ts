import type { Append, ThreadUpdate } from "../generated/api";

/** Parsing and laying out every delta would leave a slow machine no time for typing. */
export const GROWTH_MS = 50;

/**
 * Passes a thread's updates on in order, but those that only add text at most once every `GROWTH_MS`.
 *
 * `drop` forgets what is held back.
 */
export function paceGrowth(show: (update: ThreadUpdate) => void) {
  let held: Append[] = [];
  let rest: ReturnType<typeof setTimeout> | undefined;

  function showHeld(): void {
    const appends = held;
    drop();
    if (appends.length === 0) return;
    rest = setTimeout(showHeld, GROWTH_MS);
    show({ type: "patch", status: null, removed: [], items: [], appends });
  }

  function receive(update: ThreadUpdate): void {
    if (update.type === "patch" && !update.status && update.removed.length + update.items.length === 0) {
      held.push(...update.appends);
      if (rest === undefined) showHeld();
    } else {
      showHeld();
      show(update);
    }
  }

  function drop(): void {
    clearTimeout(rest);
    rest = undefined;
    held = [];
  }

  return { receive, drop };
}
