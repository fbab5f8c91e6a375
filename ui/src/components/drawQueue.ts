import { startTransition } from "react";

interface Waiting {
  box: Element;
  /** What it scrolls in. Without one, that is the window. */
  scroller: Element | null;
  draw: () => void;
}

/** What lies this close to the view may be in it by the next frame. */
const URGENT = 120;

/** Time for what it has asked for, such as its colours, to arrive, so that it is drawn once and not twice. */
const WAIT_FRAMES = 5;

const queue = new Map<Waiting, { frames: number; begun: boolean }>();
let scheduled = false;

/**
 * Draws what is in view at once, and the rest one at a time between frames, the nearest first.
 *
 * Call the function that it returns once the content is in the page, or is no longer wanted. The next waits for that.
 */
export function drawInTurn(waiting: Waiting): () => void {
  if (distanceOf(waiting) <= URGENT) waiting.draw();
  else queue.set(waiting, { frames: 0, begun: false });
  schedule();
  return () => queue.delete(waiting);
}

function schedule(): void {
  if (scheduled || queue.size === 0) return;
  scheduled = true;
  requestAnimationFrame(takeTurn);
}

function takeTurn(): void {
  scheduled = false;
  const nearestFirst = [...queue]
    .map(([waiting, turn]) => ({ waiting, turn, distance: distanceOf(waiting) }))
    .sort((a, b) => a.distance - b.distance);
  for (const { waiting, turn, distance } of nearestFirst) {
    turn.frames++;
    if (distance > URGENT) continue;
    queue.delete(waiting);
    waiting.draw();
  }
  const next = nearestFirst.find(({ distance }) => distance > URGENT);
  if (next && next.turn.frames >= WAIT_FRAMES && !next.turn.begun) {
    next.turn.begun = true;
    startTransition(next.waiting.draw);
  }
  schedule();
}

function distanceOf({ box, scroller }: Waiting): number {
  const view = (scroller ?? document.documentElement).getBoundingClientRect();
  const { top, bottom } = box.getBoundingClientRect();
  return Math.max(0, top - view.bottom, view.top - bottom);
}
