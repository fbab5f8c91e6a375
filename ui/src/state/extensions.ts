import { queryOptions, useMutation } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";
import type { Calls, ExtensionKind } from "../generated/api";
import { refreshAccess } from "./access";
import { openSettings } from "./dialogs";
import { refreshProviders } from "./models";
import { queryClient } from "./queries";

export type ExtensionPage = ExtensionKind | "import";

export const useExtensionPage = create<{ page: ExtensionPage }>(() => ({ page: "instructions" }));

export function openExtensions(page: ExtensionPage): void {
  useExtensionPage.setState({ page });
  openSettings("extensions");
}

type Change = "switch_extension" | "trust_extension" | "add_extension" | "remove_extension";

/** The list follows by its stream. The project's trust and the providers have none, and are read again. */
export function useExtensionCommand<Name extends Change>(name: Name, kind: ExtensionKind) {
  return useMutation({
    mutationFn: (input: Calls[Name]["input"]) => call(name, input),
    onSuccess() {
      void refreshAccess();
      if (kind === "agent") void refreshProviders();
    },
  });
}

export const pluginSourcesQuery = queryOptions({
  queryKey: ["pluginSources"],
  queryFn: () => call("plugin_sources", null),
});

type SourceChange = "add_marketplace" | "remove_marketplace" | "trust_publisher" | "revoke_publisher";

/** A change to the marketplaces or publishers, which is pending until their lists show it. */
export function useSourceCommand<Name extends SourceChange>(name: Name) {
  return useMutation({
    mutationFn: (input: Calls[Name]["input"]) =>
      call(name, input).finally(() => queryClient.invalidateQueries({ queryKey: pluginSourcesQuery.queryKey })),
  });
}
