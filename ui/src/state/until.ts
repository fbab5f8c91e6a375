import type { StoreApi } from "zustand";

const PATIENCE_MS = 30_000;

/** Resolves to the first thing that `find` finds in the store, or to nothing if that takes too long. */
export function until<State, Found>(
  store: StoreApi<State>,
  find: (state: State) => Found | undefined | false,
  patience = PATIENCE_MS,
): Promise<Found | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => settle(undefined), patience);
    const unsubscribe = store.subscribe(check);
    check(store.getState());

    function check(state: State) {
      const found = find(state);
      if (found) settle(found);
    }

    function settle(found: Found | undefined) {
      clearTimeout(timer);
      unsubscribe();
      resolve(found);
    }
  });
}
