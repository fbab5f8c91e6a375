import { replaceEqualDeep } from "@tanstack/react-query";

/** The new list, in which whatever has not changed is still the old object, so that its row is not drawn again. */
export function keepUnchanged<Entry>(old: Entry[], next: Entry[], idOf: (entry: Entry) => string): Entry[] {
  const known = new Map(old.map((entry) => [idOf(entry), entry]));
  const kept = next.map((entry) => replaceEqualDeep(known.get(idOf(entry)), entry));
  return kept.length === old.length && kept.every((entry, index) => entry === old[index]) ? old : kept;
}
