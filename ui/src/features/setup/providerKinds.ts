import type { ProviderId } from "../../generated/api";

/** A hosted provider needs a key, a local one needs its server running, and a custom one needs an address. */
export type ProviderKind = "hosted" | "local" | "custom";

const KINDS: Record<ProviderId, ProviderKind> = {
  anthropic: "hosted",
  openai: "hosted",
  ollama: "local",
  llamacpp: "local",
  lmstudio: "local",
  compatible: "custom",
};

export function kindOf(provider: ProviderId): ProviderKind {
  return KINDS[provider];
}
