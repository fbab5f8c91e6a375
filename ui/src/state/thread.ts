import { nextPaint } from "../bridge/nextPaint";
import type { ThreadId } from "../generated/api";
import { createThreadWatch } from "./threadWatch";
import { until } from "./until";

const LONGEST_LOAD = 300;

/** The thread in the window. The others cost a row in the overview and nothing more. */
export const openThreadWatch = createThreadWatch();

export const { useThread, watchThread, loadOlder } = openThreadWatch;

/** Runs `start` once the thread's transcript is on screen, which heavy work would delay. It returns what calls that off. */
export function onceDrawn(thread: ThreadId | null, start: () => void): () => void {
  const isLoaded = ({ id, status, error }: ReturnType<typeof useThread.getState>) =>
    id === thread && Boolean(status ?? error);
  let wanted = true;
  if (!thread || isLoaded(useThread.getState())) start();
  else
    void until(useThread, (open) => !wanted || isLoaded(open), LONGEST_LOAD)
      .then(nextPaint)
      .then(() => wanted && start());
  return () => {
    wanted = false;
  };
}
