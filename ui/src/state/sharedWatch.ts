import { useEffect } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import { subscribe } from "../bridge/subscribe";
import type { ApiError, OfWorkspace, Streams } from "../generated/api";
import { useOverview } from "./overview";

interface SharedWatch<Input, Update> {
  latest: StoreApi<Record<string, Update>>;
  /** Keeps the input's subscription open until the returned function is called. */
  join: (key: string, input: Input) => () => void;
  /** Opens the subscriptions again, as after a failure. */
  restart: () => void;
}

/**
 * One subscription for each input, shared by the views that show it and ended with the last of them.
 *
 * It is for streams whose updates replace each other. `failed` makes an update out of an error.
 */
export function sharedWatch<Name extends "watch_git" | "watch_receipts" | "watch_timeline">(
  name: Name,
  failed: (error: ApiError) => Streams[Name]["update"],
): SharedWatch<Streams[Name]["input"], Streams[Name]["update"]> {
  type Input = Streams[Name]["input"];
  type Update = Streams[Name]["update"];
  const latest = createStore<Record<string, Update>>(() => ({}));
  const watches = new Map<string, { views: number; input: Input; end: () => void }>();

  function open(key: string, input: Input): () => void {
    const show = (update: Update) => latest.setState({ [key]: update });
    return subscribe(name, input, show, (error) => show(failed(error)));
  }

  function join(key: string, input: Input): () => void {
    const watch = watches.get(key) ?? { views: 0, input, end: open(key, input) };
    watches.set(key, watch);
    watch.views++;
    return () => {
      if (--watch.views > 0) return;
      watch.end();
      watches.delete(key);
      latest.setState(({ [key]: _, ...others }) => others, true);
    };
  }

  function restart(): void {
    for (const [key, watch] of watches) {
      watch.end();
      watch.end = open(key, watch.input);
    }
  }

  return { latest, join, restart };
}

/** Null until the first update. */
export function useWatch<Input extends OfWorkspace, Update>(
  { latest, join }: SharedWatch<Input, Update>,
  input: Input,
): Update | null {
  const key = JSON.stringify(input);
  const missing = useOverview(({ projects }) =>
    projects.some((own) => own.workspace === input.workspace && own.missing),
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a folder that has come back needs a new watch
  useEffect(() => join(key, input), [key, missing]);
  return useStore(latest, (updates) => updates[key] ?? null);
}
