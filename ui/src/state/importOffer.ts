// biome-ignore-all lint/style/noRestrictedGlobals: the engine's preferences have no place for this, and losing it only repeats an offer
import { queryOptions } from "@tanstack/react-query";
import { create } from "zustand";
import { call } from "../bridge/call";

const KEY = "importOfferDismissed";

export const importQuery = queryOptions({ queryKey: ["import"], queryFn: () => call("preview_import", null) });

export const useImportDismissed = create(wasDismissed);

export function dismissImportOffer(): void {
  useImportDismissed.setState(true, true);
  try {
    localStorage.setItem(KEY, "true");
  } catch (error) {
    console.error(error);
  }
}

/** A webview may have no storage. */
function wasDismissed(): boolean {
  try {
    return localStorage.getItem(KEY) !== null;
  } catch {
    return false;
  }
}
