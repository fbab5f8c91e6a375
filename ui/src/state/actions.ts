import { isRemote } from "../bridge/transport";
import { compare, toggleAgents } from "./agentsView";
import { dismissAside, useAsides } from "./asides";
import { openDialog, openSettings } from "./dialogs";
import { flushAllDrafts } from "./drafts";
import { toggleDrawer } from "./drawer";
import { toggleSidebar, toggleTab, uncoverThread, useLayout } from "./layout";
import { openNewThread, openNextNeedingYou, pickFolder, stepThread } from "./navigation";
import { isRunning } from "./overview";
import { stepPart } from "./parts";
import { preferencesSaved, setPreferences, usePreferences } from "./preferences";
import type { Action } from "./shortcuts";
import { useThread } from "./thread";
import { stopThread } from "./threadActions";
import { attempt } from "./toasts";
import { stepZoom } from "./zoom";

/** What each key of the whole window does. The other keys belong to one view. */
const HANDLERS: Partial<Record<Action, () => void>> = {
  newThread: () => openNewThread(),
  palette: () => openDialog({ type: "palette" }),
  openFolder: pickFolder,
  nextThread: () => stepThread(1),
  previousThread: () => stepThread(-1),
  nextNeedingYou: openNextNeedingYou,
  agents: toggleAgents,
  sidebar: toggleSidebar,
  review: () => toggleTab("review"),
  preview: () => toggleTab("preview"),
  drawer: toggleDrawer,
  nextPart: () => stepPart(1),
  previousPart: () => stepPart(-1),
  zoomIn: () => stepZoom(1),
  zoomOut: () => stepZoom(-1),
  zoomReset: () => setPreferences({ zoom: null }),
  settings: () => openSettings("general"),
  quit,
  stop: backOrStop,
};

/** These also work while a dialog or a menu has the keys. */
export const OVER_POPUPS: Action[] = ["zoomIn", "zoomOut", "zoomReset", "quit"];
const AT_THE_COMPUTER: Action[] = ["openFolder", "preview", "drawer", ...OVER_POPUPS];

export function isOffered(action: Action): boolean {
  return !isRemote() || !AT_THE_COMPUTER.includes(action);
}

export function handlerOf(action: Action): (() => void) | undefined {
  return isOffered(action) ? HANDLERS[action] : undefined;
}

async function quit(): Promise<void> {
  await Promise.all([flushAllDrafts(), preferencesSaved()]);
  await attempt("quit", null);
}

/** A run that is out of sight is not stopped: the key brings it back first. A side answer goes first too. */
function backOrStop(): void {
  const { cover, paneFills } = useLayout.getState();
  const row = useThread.getState().status?.row;
  if (cover || paneFills) uncoverThread();
  else if (usePreferences.getState().agentsOpen) compare(null);
  else if (row && useAsides.getState()[row.id]) dismissAside(row.id);
  else if (row && isRunning(row)) stopThread(row.id);
}
