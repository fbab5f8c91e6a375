import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { Calls, Shown } from "../generated/api";

export interface Toast {
  id: number;
  /** An error stays until it is dismissed. */
  kind: "note" | "error";
  text: Shown;
  hint?: Shown | null;
  action?: { label: string; run: () => void };
}

const MOST_SHOWN = 3;
let lastId = 0;

export const useToasts = create<Toast[]>(() => []);

export function showToast(toast: Omit<Toast, "id">): void {
  useToasts.setState(
    (toasts) => [...toasts.filter(({ text }) => text !== toast.text), { ...toast, id: ++lastId }].slice(-MOST_SHOWN),
    true,
  );
}

export function dismissToast(id: number): void {
  useToasts.setState((toasts) => toasts.filter((toast) => toast.id !== id), true);
}

export function showError(thrown: unknown): void {
  const { message, hint } = toApiError(thrown);
  showToast({ kind: "error", text: message, hint });
}

/** Runs a command that has no place of its own for an error. Resolves to whether it worked. */
export async function attempt<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]): Promise<boolean> {
  try {
    await call(name, input);
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}
