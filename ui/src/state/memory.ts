import { useState } from "react";

const MOST_KEPT = 2000;

/**
 * State that outlives its component, for rows that scroll out of a virtual list and for cards that a thread
 * switch removes. A component must keep the same key while it is mounted.
 */
export function useRemembered<Value>(
  memory: Map<string, Value>,
  key: string,
): [Value | undefined, (value: Value) => void] {
  const [value, setValue] = useState(() => memory.get(key));

  function remember(next: Value) {
    memory.delete(key);
    memory.set(key, next);
    const [oldest] = memory.keys();
    if (memory.size > MOST_KEPT && oldest) memory.delete(oldest);
    setValue(next);
  }

  return [value, remember];
}
