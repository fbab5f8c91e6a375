import { type ComponentType, Suspense as ReactSuspense, lazy as reactLazy, type SuspenseProps } from "react";
import { create } from "zustand";

const useArrivals = create(() => ({ count: 0 }));

/** As React's. Use it with the `Suspense` below. */
export function lazy<Props>(load: () => Promise<{ default: ComponentType<Props> }>): ComponentType<Props> {
  // React must have heard of the arrival first.
  const announce = () => setTimeout(() => useArrivals.setState(({ count }) => ({ count: count + 1 })));
  return reactLazy(() => load().finally(announce));
}

/** React's own keeps its fallback for 300 ms, however soon the code is there, unless it is drawn again. */
export function Suspense(props: SuspenseProps) {
  useArrivals();
  return <ReactSuspense {...props} />;
}
