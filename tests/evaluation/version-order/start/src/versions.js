/** Negative if `a` is older than `b`, zero if they are the same, and positive if it is newer. */
export function compare(a, b) {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function latest(versions) {
  return versions.sort(compare).at(-1);
}
