import { isRemote } from "../bridge/transport";
import type { ApiError } from "../generated/api";
import { t } from "../messages";
import { openDialog, openSettings } from "./dialogs";

/** The place in the window where an error can be put right, if there is one. */
export function fixFor({ code }: ApiError, model: string): { label: string; open: () => void } | undefined {
  if (isRemote()) return undefined;
  switch (code) {
    case "noPrice":
      return { label: t.modelDetails.setPrices, open: () => openDialog({ type: "modelDetails", model }) };
    case "overBudget":
      return { label: t.budgets.open, open: () => openSettings("budgets") };
    case "setup":
      return { label: t.common.openSettings, open: () => openSettings("agents") };
    case "noModel":
    case "missingKey":
    case "wrongKey":
    case "noKeychain":
    case "noToolCalls":
    case "unreachable":
      return { label: t.common.openSettings, open: () => openSettings("providers") };
    default:
      return undefined;
  }
}
