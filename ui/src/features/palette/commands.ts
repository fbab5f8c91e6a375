import { isRemote } from "../../bridge/transport";
import type { Theme, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import type { LanguageChoice } from "../../messages/choice";
import { github, language, schedules } from "../../messages/lazy";
import { handlerOf } from "../../state/actions";
import { openMergeQueue } from "../../state/agentsView";
import { askAside } from "../../state/asides";
import { openDialog, openSettings } from "../../state/dialogs";
import { openTerminal, showJobs } from "../../state/drawer";
import { chooseLanguage, LANGUAGES } from "../../state/language";
import { hasTab, showTab } from "../../state/layout";
import { openMerge } from "../../state/merges";
import { chooseMode, type ModeOffer } from "../../state/modes";
import { isRunning } from "../../state/overview";
import { setPreferences, usePreferences } from "../../state/preferences";
import { hasPullRequest } from "../../state/pullRequests";
import { rewindToLastMessage } from "../../state/rewind";
import { runChecks } from "../../state/sending";
import { settingsSections } from "../../state/settingsSections";
import { ACTIONS, type Action, keysOf } from "../../state/shortcuts";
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

const KEYS_ONLY: Action[] = ["palette", "stop", "nextPart", "previousPart"];

/** What can be done now. `row` is the open thread. */
export function listCommands(row: ThreadRow | undefined, offers: ModeOffer[]): Command[] {
  const withKeys = ACTIONS.flatMap((action) => {
    const run = !KEYS_ONLY.includes(action) && handlerOf(action);
    return run ? [{ label: t.shortcuts.action[action], keys: keysOf(action), run }] : [];
  });
  const sections = settingsSections()
    .filter((section) => section !== "general")
    .map((section) => ({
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
  const languages = (Object.keys(LANGUAGES) as LanguageChoice[]).map((choice) => ({
    label: language.command(LANGUAGES[choice]),
    run: () => chooseLanguage(choice),
  }));
  const tabs = (["timeline", "plan", "git", "files", "preview"] as const).filter(hasTab).map((tab) => ({
    label: t.palette.showTab(t.pane[tab]),
    run: () => showTab(tab),
  }));
  const onFiles = [
    { label: t.receipts.runAll, run: () => runChecks(row?.id ?? null) },
    ...atTheComputer({ label: t.timeline.saveNow, run: () => saveCheckpoint("").catch(showError) }),
  ];
  const onDrawer = atTheComputer(
    { label: t.terminals.add, run: openTerminal },
    ...(row ? [{ label: t.drawer.showJobs, run: () => showJobs() }] : []),
  );
  const onAgents = [
    { label: t.agents.start.title, run: () => openDialog({ type: "startAgents" }) },
    { label: t.palette.mergeQueue, run: openMergeQueue },
    { label: schedules.title, run: () => openDialog({ type: "schedules" }) },
    { label: github.issues.command, run: () => openDialog({ type: "issues" }) },
    { label: github.find.title, run: () => openDialog({ type: "findPull" }) },
  ];
  // In the Agents view, these would act on a thread that is out of sight.
  const onThread = usePreferences.getState().agentsOpen
    ? []
    : [...(row ? threadCommands(row) : []), ...onFiles, ...onDrawer, ...tabs, ...modes];
  return [...withKeys, ...onAgents, ...onThread, ...sections, ...themes, ...languages];
}

function threadCommands(row: ThreadRow): Command[] {
  const { id, branch, archived } = row;
  const merge = { label: t.palette.merge, run: () => openMerge(row) };
  const stop = { label: t.shortcuts.action.stop, keys: keysOf("stop"), run: () => stopThread(id) };
  return [
    ...(isRunning(row) ? [stop] : branch && !archived ? [merge] : []),
    { label: t.palette.compact, run: () => compactThread(id) },
    ...(hasPullRequest(id)
      ? [{ label: github.pull.command, run: () => openDialog({ type: "pullStatus", thread: id }) }]
      : []),
    ...atTheComputer(
      { label: github.open.command, run: () => openDialog({ type: "openPull", thread: id }) },
      { label: t.thread.addFolder, run: () => addFolder(id) },
      { label: t.palette.recap, run: () => askAside(id, null) },
      { label: t.rewind.toLastMessage, run: rewindToLastMessage },
      { label: t.rewind.fork, run: () => forkThread(id, null) },
      ...EXPORT_FORMATS.map((format) => ({ label: t.thread.exportAs[format], run: () => exportThread(id, format) })),
    ),
  ];
}

function atTheComputer(...commands: Command[]): Command[] {
  return isRemote() ? [] : commands;
}
