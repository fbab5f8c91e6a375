import { isRemote } from "../bridge/transport";
import type { Mode, ProjectId, ThreadId, ThreadStatus } from "../generated/api";
import { t } from "../messages";
import { MODES } from "../text/intent";
import { accessQuery, useAccess } from "./access";
import { useNewThread } from "./choices";
import { openDialog } from "./dialogs";
import { currentPlace } from "./navigation";
import { useProtection } from "./protection";
import { queryClient } from "./queries";
import { useThread } from "./thread";
import { attempt, showToast } from "./toasts";

export interface ModeOffer {
  mode: Mode;
  /** What it means here, or why it cannot be chosen. */
  hint: string;
  locked: boolean;
}

/** The mode of the open thread, or else of the next new one. */
export function useMode(status: ThreadStatus | null): Mode {
  return useNewThread((next) => status?.mode ?? next.mode);
}

export function useModeOffers(project: ProjectId | null): ModeOffer[] {
  const fullLocked = useAccess(project).data?.locks.includes("fullMode");
  const unsandboxed = useProtection(project).inForce?.level === "unsandboxed";
  return MODES.filter((mode) => mode !== "full" || !isRemote()).map((mode) => {
    if (mode === "full" && fullLocked) return { mode, hint: t.composer.fullLocked, locked: true };
    const hint = mode === "auto" && unsandboxed ? t.composer.autoWithoutSandbox : t.composer.modeHint[mode];
    return { mode, hint, locked: false };
  });
}

/** For the open thread, or with none for the next new one. Full mode only opens its confirmation. */
export function chooseMode(thread: ThreadId | null, mode: Mode): void {
  const current = thread ? useThread.getState().status?.mode : useNewThread.getState().mode;
  const access = queryClient.getQueryData(accessQuery(currentPlace()?.project.id ?? null).queryKey);
  if (mode !== "full") setMode(thread, mode, false);
  else if (access?.locks.includes("fullMode")) showToast({ kind: "note", text: t.composer.fullRefused });
  else if (current !== "full") openDialog({ type: "fullMode", thread });
}

export function confirmFullMode(thread: ThreadId | null): void {
  setMode(thread, "full", true);
}

function setMode(thread: ThreadId | null, mode: Mode, confirmed: boolean): void {
  if (thread) void attempt("set_mode", { thread, mode, confirmed });
  else useNewThread.setState({ mode });
}
