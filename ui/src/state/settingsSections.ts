import { isRemote } from "../bridge/transport";
import { t } from "../messages";
import type { SettingsSection } from "./dialogs";

/** The pages of Settings that work here, in order. */
export function settingsSections(): SettingsSection[] {
  if (isRemote()) return ["general", "usage", "device"];
  return (Object.keys(t.settings.sections) as SettingsSection[]).filter((section) => section !== "device");
}
