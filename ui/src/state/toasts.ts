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
  /** It takes the place of an older one on the same topic, as any does of one with the same text. */
  topic?: "revert" | "rewind" | "archive" | "discard";
  action?: { label: string; run: () => void };
}

const MOST_SHOWN = 3;
let lastId = 0;

export const useToasts = create<Toast[]>(() => []);

export function showToast(toast: Omit<Toast, "id">): void {
  const stays = ({ text, topic }: Toast) => text !== toast.text && (!topic || topic !== toast.topic);
  useToasts.setState((toasts) => [...toasts.filter(stays), { ...toast, id: ++lastId }].slice(-MOST_SHOWN), true);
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
