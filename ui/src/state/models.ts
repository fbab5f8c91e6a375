import { useMutation, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import type { Calls, ModelFacts, ModelInfo, Provider, Setup, ThreadStatus } from "../generated/api";
import { t } from "../messages";
import { agentName, isAgentModel } from "../text/otherAgents";
import { duration } from "../text/quantities";
import { spellOut } from "../text/spans";
import { accessQuery } from "./access";
import { useNewThread } from "./choices";
import { usePlace } from "./navigation";
import { queryClient } from "./queries";
import { showToast } from "./toasts";

export const useSetup = create<Setup>(() => ({
  defaultModel: null,
  modelFromEnvironment: false,
  fallbackModels: [],
  version: "",
}));

export async function loadSetup(): Promise<void> {
  useSetup.setState(await call("setup", null));
}

const PROVIDERS = ["providers"];

/** It reads the keychain and probes local ports, so only a view that the user has opened may ask. */
export function useProviders() {
  return useQuery({ queryKey: PROVIDERS, queryFn: () => call("list_providers", null) });
}

export function refreshProviders(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: PROVIDERS });
}

/** A change to a provider, which is pending until the list shows it. */
export function useProviderCommand<Name extends "paste_key" | "forget_key" | "save_provider" | "remove_provider">(
  name: Name,
) {
  return useMutation({
    mutationFn: async (input: Calls[Name]["input"]) => {
      await call(name, input);
      await refreshProviders();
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
  const agent = agentName(model);
  const time = duration(durationMs);
  showToast({ kind: "note", text: agent ? t.otherAgents.connected(agent, time) : t.models.connected(model, time) });
}

/** The model of the open thread, or else of the next new one. */
export function useModel(status: ThreadStatus | null): string {
  const chosen = useNewThread((next) => next.model);
  const defaultModel = useSetup((setup) => setup.defaultModel);
  const project = usePlace()?.project.id ?? null;
  const { data: access } = useQuery({ ...accessQuery(project), enabled: status === null });
  return status?.model ?? chosen ?? access?.model ?? defaultModel ?? "";
}

const infoKey = (model: string) => ["modelInfo", model];

export function useModelInfo(model: string) {
  return useQuery({ queryKey: infoKey(model), queryFn: () => call("model_info", { model }) });
}

export function isKnownToLackEffort(model: string): boolean {
  return isAgentModel(model) || queryClient.getQueryData<ModelInfo>(infoKey(model))?.takesEffort === false;
}

/** With null, the model goes back to the catalogue. */
export async function saveModelFacts(model: string, facts: ModelFacts | null): Promise<void> {
  await call("save_model_facts", { model, facts });
  await queryClient.invalidateQueries({ queryKey: infoKey(model) });
}

export async function saveFallbacks(models: string[]): Promise<void> {
  await call("set_fallbacks", { models });
  await loadSetup();
}

export function providerName({ id, kind, name }: Provider): string {
  if (kind === "agent") return t.otherAgents.heading;
  return id === "compatible" ? t.models.otherServer : spellOut(name);
}

export function isModelName(model: string): boolean {
  const { provider, name } = splitModel(model);
  return provider !== "" && name !== "";
}

/** Splits `provider/model`. The model's own name may hold more slashes. */
export function splitModel(model: string): { provider: string; name: string } {
  const at = model.indexOf("/");
  return { provider: model.slice(0, Math.max(at, 0)), name: model.slice(at + 1) };
}
