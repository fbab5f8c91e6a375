import { useMutation, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import type { ApiError, Calls, Setup } from "../generated/api";
import { t } from "../messages";
import { duration } from "../text/quantities";
import { useNewThread } from "./choices";
import { queryClient } from "./queries";
import { showToast } from "./toasts";

export const useSetup = create<Setup>(() => ({ defaultModel: null, modelFromEnvironment: false, version: "" }));

export async function loadSetup(): Promise<void> {
  useSetup.setState(await call("setup", null));
}

const PROVIDERS = ["providers"];

/** It reads the keychain and probes local ports, so only a view that the user has opened may ask. */
export function useProviders() {
  return useQuery({ queryKey: PROVIDERS, queryFn: () => call("list_providers", null) });
}

/** A change to a provider, which is pending until the list shows it. */
export function useProviderCommand<Name extends "paste_key" | "forget_key" | "set_server">(name: Name) {
  return useMutation({
    mutationFn: async (input: Calls[Name]["input"]) => {
      await call(name, input);
      await queryClient.invalidateQueries({ queryKey: PROVIDERS });
    },
  });
}

/** Makes the model the default if it answers, and if the user still wants it by then. */
export async function connectModel(model: string, cancelled: AbortSignal): Promise<void> {
  const { durationMs } = await call("test_model", { model });
  if (cancelled.aborted) return;
  await call("set_default_model", { model });
  useNewThread.setState({ model: null });
  await loadSetup();
  showToast({ kind: "note", text: t.models.connected(model, duration(durationMs)) });
}

export function isFixedInSettings({ code }: ApiError): boolean {
  return ["noModel", "missingKey", "wrongKey", "noKeychain", "unreachable"].includes(code);
}

/** Splits `provider/model`. The model's own name may hold more slashes. */
export function splitModel(model: string): { provider: string; name: string } {
  const at = model.indexOf("/");
  return { provider: model.slice(0, Math.max(at, 0)), name: model.slice(at + 1) };
}
