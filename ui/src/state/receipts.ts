import type { Receipts, WorkspaceId } from "../generated/api";
import { sharedWatch, useWatch } from "./sharedWatch";

const watch = sharedWatch("watch_receipts", (error) => ({
  status: "notRun",
  checks: [],
  verifications: [],
  suggestions: [],
  untrusted: false,
  error,
}));

export const rewatchReceipts = watch.restart;

/** Null until the first update. */
export function useReceipts(workspace: WorkspaceId): Receipts | null {
  return useWatch(watch, { workspace });
}
