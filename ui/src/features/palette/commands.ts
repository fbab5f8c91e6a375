import type { Theme, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { HANDLERS } from "../../state/actions";
import { askAside } from "../../state/asides";
import { openSettings } from "../../state/dialogs";
import { showTab } from "../../state/layout";
import { chooseMode, type ModeOffer } from "../../state/modes";
import { isRunning } from "../../state/overview";
import { setPreferences } from "../../state/preferences";
import { rewindToLastMessage } from "../../state/rewind";
import { runChecks } from "../../state/sending";
import { ACTIONS, keysOf } from "../../state/shortcuts";
import {
  addFolder,
  compactThread,
  EXPORT_FORMATS,
  exportThread,
  forkThread,
  stopThread,
} from "../../state/threadActions";
import { saveCheckpoint } from "../../state/timeline";
import { showError } from "../../state/toasts";

export interface Command {
  label: string;
  hint?: string;
  keys?: string;
  run: () => void;
}

/** What can be done now. `row` is the open thread. */
export function listCommands(row: ThreadRow | undefined, offers: ModeOffer[]): Command[] {
  const withKeys = ACTIONS.flatMap((action) => {
    const run = action !== "palette" && action !== "stop" && HANDLERS[action];
    return run ? [{ label: t.shortcuts.action[action], keys: keysOf(action), run }] : [];
  });
  const sections = (
    ["providers", "models", "budgets", "permissions", "sandbox", "approvals", "checkpoints"] as const
  ).map((section) => ({
    label: t.palette.settings(t.settings.sections[section]),
    run: () => openSettings(section),
  }));
  const modes = offers.map(({ mode, hint }) => ({
    label: t.composer.modeMenu(t.composer.mode[mode]),
    hint,
    run: () => chooseMode(row?.id ?? null, mode),
  }));
  const themes = (Object.keys(t.settings.themes) as Theme[]).map((theme) => ({
    label: t.palette.theme(t.settings.themes[theme]),
    run: () => setPreferences({ theme }),
  }));
  const tabs = (["timeline", "git", "files"] as const).map((tab) => ({
    label: t.palette.showTab(t.pane[tab]),
    run: () => showTab(tab),
  }));
  const onFiles = [
    { label: t.receipts.runAll, run: () => runChecks(row?.id ?? null) },
    { label: t.timeline.saveNow, run: () => saveCheckpoint("").catch(showError) },
  ];
  return [...withKeys, ...(row ? threadCommands(row) : []), ...onFiles, ...tabs, ...modes, ...sections, ...themes];
}

function threadCommands({ id, state }: ThreadRow): Command[] {
  const stop = { label: t.shortcuts.action.stop, keys: keysOf("stop"), run: () => stopThread(id) };
  return [
    ...(isRunning(state) ? [stop] : []),
    { label: t.palette.compact, run: () => compactThread(id) },
    { label: t.thread.addFolder, run: () => addFolder(id) },
    { label: t.palette.recap, run: () => askAside(id, null) },
    { label: t.rewind.toLastMessage, run: rewindToLastMessage },
    { label: t.rewind.fork, run: () => forkThread(id, null) },
    ...EXPORT_FORMATS.map((format) => ({ label: t.thread.exportAs[format], run: () => exportThread(id, format) })),
  ];
}
