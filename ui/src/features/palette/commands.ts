import type { Theme, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { HANDLERS } from "../../state/actions";
import { askAside } from "../../state/asides";
import { openSettings } from "../../state/dialogs";
import { isRunning } from "../../state/overview";
import { setPreferences } from "../../state/preferences";
import { ACTIONS, keysOf } from "../../state/shortcuts";
import { compactThread, EXPORT_FORMATS, exportThread, stopThread } from "../../state/threadActions";

export interface Command {
  label: string;
  keys?: string;
  run: () => void;
}

/** What can be done now. `row` is the open thread. */
export function listCommands(row: ThreadRow | undefined): Command[] {
  const withKeys = ACTIONS.flatMap((action) => {
    const run = action !== "palette" && action !== "stop" && HANDLERS[action];
    return run ? [{ label: t.shortcuts.action[action], keys: keysOf(action), run }] : [];
  });
  const sections = (["providers", "models", "budgets"] as const).map((section) => ({
    label: t.palette.settings(t.settings.sections[section]),
    run: () => openSettings(section),
  }));
  const themes = (Object.keys(t.settings.themes) as Theme[]).map((theme) => ({
    label: t.palette.theme(t.settings.themes[theme]),
    run: () => setPreferences({ theme }),
  }));
  return [...withKeys, ...(row ? threadCommands(row) : []), ...sections, ...themes];
}

function threadCommands({ id, state }: ThreadRow): Command[] {
  const stop = { label: t.shortcuts.action.stop, keys: keysOf("stop"), run: () => stopThread(id) };
  return [
    ...(isRunning(state) ? [stop] : []),
    { label: t.palette.compact, run: () => compactThread(id) },
    { label: t.palette.recap, run: () => askAside(id, null) },
    ...EXPORT_FORMATS.map((format) => ({ label: t.thread.exportAs[format], run: () => exportThread(id, format) })),
  ];
}
