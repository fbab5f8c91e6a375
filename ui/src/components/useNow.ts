import { useEffect, useReducer } from "react";

/** A resting view is drawn again at most this often. */
const RESTING_MS = 30_000;
const SIGNS_OF_USE = ["focus", "pointermove", "keydown"];

/** One clock for each pace, so that sixteen rows that count seconds are drawn together. */
const clocks = new Map<number | null, { views: Set<() => void>; stop: () => void }>();
let wokenAt = 0;

/**
 * The time, with a new render every `everyMs`.
 *
 * Without it the view rests and keeps no timer: it catches up when another clock ticks, or the user is at the window.
 */
export function useNow(everyMs: number | null = null): number {
  const [, draw] = useReducer((ticks: number) => ticks + 1, 0);
  useEffect(() => {
    const clock = clocks.get(everyMs) ?? { views: new Set(), stop: everyMs ? startTimer(everyMs) : followUse() };
    clocks.set(everyMs, clock);
    clock.views.add(draw);
    return () => {
      clock.views.delete(draw);
      if (clock.views.size > 0) return;
      clock.stop();
      clocks.delete(everyMs);
    };
  }, [everyMs]);
  return Date.now();
}

function startTimer(everyMs: number): () => void {
  const timer = setInterval(() => {
    tick(everyMs);
    wake();
  }, everyMs);
  return () => clearInterval(timer);
}

function followUse(): () => void {
  const listening = new AbortController();
  wokenAt = Date.now();
  for (const sign of SIGNS_OF_USE) window.addEventListener(sign, wake, { passive: true, signal: listening.signal });
  return () => listening.abort();
}

function wake(): void {
  if (Math.abs(Date.now() - wokenAt) < RESTING_MS) return;
  wokenAt = Date.now();
  tick(null);
}

function tick(pace: number | null): void {
  for (const draw of clocks.get(pace)?.views ?? []) draw();
}
