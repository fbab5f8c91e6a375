/** A hidden window paints nothing. */
const LONGEST_WAIT = 500;

/** Resolves once the next frame has been painted. */
export function nextPaint(): Promise<void> {
  return new Promise((painted) => {
    const timer = setTimeout(painted, LONGEST_WAIT);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(painted);
    });
  });
}
