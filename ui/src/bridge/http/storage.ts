// biome-ignore-all lint/style/noRestrictedGlobals: the engine keeps nothing for a browser

const PREFIX = "treadle.";

/** Null also where the browser has no storage. */
export function stored(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null removes it. It returns whether the browser took the change. */
export function store(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
