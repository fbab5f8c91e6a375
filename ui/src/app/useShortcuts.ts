import { useEffect } from "react";
import { isComposing, isForPopup } from "../components/keyboard";
import { handlerOf, OVER_POPUPS } from "../state/actions";
import { actionOf } from "../state/shortcuts";

/** Before there is a thread to act on, only the keys of the window itself work. */
export function useShortcuts(hasThreads: boolean): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actionOf(event);
      const handle = action && handlerOf(action);
      if (!handle || event.defaultPrevented || isComposing(event)) return;
      if (!OVER_POPUPS.includes(action) && (!hasThreads || isForPopup(event))) return;
      event.preventDefault();
      if (!event.repeat || event.key === "Tab") handle();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [hasThreads]);
}
