import { type ComponentType, Suspense as ReactSuspense, lazy as reactLazy, type SuspenseProps, useState } from "react";
import { create } from "zustand";

const useArrivals = create(() => ({ count: 0 }));

/** As React's. Use it with the `Suspense` below. */
export function lazy<Props>(load: () => Promise<{ default: ComponentType<Props> }>): ComponentType<Props> {
  // React must have heard of the arrival first.
  const announce = () => setTimeout(() => useArrivals.setState(({ count }) => ({ count: count + 1 })));
  return reactLazy(() => load().finally(announce));
}

/** A lazy view, and what fetches it ahead. After that it opens without suspending, which takes a frame or two. */
export function preloadable<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): [ComponentType<Props>, () => Promise<void>] {
  let latest = lazy(load);
  // biome-ignore lint/correctness/noComponentHookFactories: it is called once, as a module loads
  function Preloadable(props: Props) {
    const [View] = useState(() => latest);
    return <View {...props} />;
  }
  async function preload() {
    latest = (await load()).default;
  }
  return [Preloadable, preload];
}

/** React's own keeps its fallback for 300 ms, however soon the code is there, unless it is drawn again. */
export function Suspense(props: SuspenseProps) {
  useArrivals();
  return <ReactSuspense {...props} />;
}
