import { create } from "zustand";

type Work = "archive" | "update" | "sendBack" | "fork";

const usePendingWork = create<Record<string, boolean>>(() => ({}));

/** Whether slow work on a thread, a merge or a checkpoint is under way, whichever view began it. */
export function usePending(work: Work, id: string): boolean {
  return usePendingWork((pending) => pending[`${work}:${id}`] === true);
}

/** Runs it unless it is under way already, and then resolves to nothing. */
export async function once<Result>(work: Work, id: string, run: () => Promise<Result>): Promise<Result | undefined> {
  const key = `${work}:${id}`;
  if (usePendingWork.getState()[key]) return undefined;
  usePendingWork.setState({ [key]: true });
  try {
    return await run();
  } finally {
    usePendingWork.setState(({ [key]: _, ...others }) => others, true);
  }
}
