const MOST_DIGITS = 8;

/**
 * The `data-digits` that make a gutter as wide as the highest line number.
 *
 * An inline custom property would leak: WebKit caches the styles below it anew for each element, and never drops them.
 */
export function digitsOf(lastLine: number): number {
  return Math.min(String(lastLine).length, MOST_DIGITS);
}
