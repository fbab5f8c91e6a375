import { useEffect } from "react";
import { isComposing, isForPopup } from "../components/keyboard";
import { openSettings } from "../state/dialogs";
import { togglePane, toggleSidebar, uncoverThread, useLayout } from "../state/layout";
import { openNewThread, openNextNeedingYou, pickFolder, stepThread } from "../state/navigation";
import { isRunning } from "../state/overview";
import { type Action, actionOf } from "../state/shortcuts";
import { useThread } from "../state/thread";
import { stopThread } from "../state/threadActions";

const HANDLERS: Partial<Record<Action, () => void>> = {
  newThread: () => openNewThread(),
  openFolder: pickFolder,
  nextThread: () => stepThread(1),
  previousThread: () => stepThread(-1),
  nextNeedingYou: openNextNeedingYou,
  sidebar: toggleSidebar,
  review: togglePane,
  settings: openSettings,
  stop: backOrStop,
};

/** A run that is out of sight is not stopped: the key brings it back first. */
function backOrStop(): void {
  const { cover, paneFills } = useLayout.getState();
  const row = useThread.getState().status?.row;
  if (cover || paneFills) uncoverThread();
  else if (row && isRunning(row.state)) stopThread(row.id);
}

export function useShortcuts(): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actionOf(event);
      const handle = action && HANDLERS[action];
      if (!handle || event.defaultPrevented || isComposing(event) || isForPopup(event)) return;
      event.preventDefault();
      if (!event.repeat || event.key === "Tab") handle();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
