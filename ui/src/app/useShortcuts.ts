import { useEffect } from "react";
import { isComposing, isForPopup } from "../components/keyboard";
import { handlerOf } from "../state/actions";
import { actionOf } from "../state/shortcuts";

export function useShortcuts(): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actionOf(event);
      const handle = action && handlerOf(action);
      if (!handle || event.defaultPrevented || isComposing(event)) return;
      if (action !== "quit" && isForPopup(event)) return;
      event.preventDefault();
      if (!event.repeat || event.key === "Tab") handle();
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
