import { useCallback, useEffect, useState } from "react";
import { subscribe } from "../bridge/subscribe";
import type { ApiError, Board } from "../generated/api";
import { keepUnchanged } from "./unchanged";

interface Watched {
  /** Null until the first update. */
  board: Board | null;
  error: ApiError | null;
  retry: () => void;
}

/** Follows every agent for as long as the caller is mounted. */
export function useBoard(): Watched {
  const [board, setBoard] = useState<Board | null>(null);
  const [error, setError] = useState<ApiError | null>(null);
  const failed = error !== null;

  useEffect(() => {
    if (failed) return undefined;
    return subscribe("watch_agents", null, (next) => setBoard((old) => (old ? follow(old, next) : next)), setError);
  }, [failed]);

  const retry = useCallback(() => {
    setBoard(null);
    setError(null);
  }, []);
  return { board, error, retry };
}

function follow(old: Board, next: Board): Board {
  return {
    agents: keepUnchanged(old.agents, next.agents, ({ row }) => row.id),
    inbox: keepUnchanged(old.inbox, next.inbox, ({ request }) => request.id),
    queues: keepUnchanged(old.queues, next.queues, ({ project, target }) => `${project}:${target}`),
  };
}
