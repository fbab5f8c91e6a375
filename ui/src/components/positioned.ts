/** Pairs each value with its place, as the React key of a list whose members never move. */
export function positioned<Value>(values: readonly Value[]): [position: number, value: Value][] {
  return [...values.entries()];
}
