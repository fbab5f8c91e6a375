import { type RefObject, useEffect, useState } from "react";
import { isComposing, isForPopup } from "../../components/keyboard";
import type { Picked } from "../../generated/api";
import type { Order } from "../../probe/report";

/** Orders go to the frame, and nothing is heard from it: a pick comes through the engine, and counts only while picking. */
export function usePicking(frame: RefObject<HTMLIFrameElement | null>, latest: Picked | null) {
  const [session, setSession] = useState<{ before: number | undefined } | null>(null);
  const active = session !== null;

  // An order holds nothing that another origin may not see.
  const tell = (treadle: Order["treadle"]) =>
    frame.current?.contentWindow?.postMessage({ treadle } satisfies Order, "*");

  function start() {
    setSession({ before: latest?.serial });
    tell("pick");
  }

  function stop() {
    setSession(null);
    tell("clear");
  }

  useEffect(() => {
    if (!active) return undefined;
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Escape" || isComposing(event) || isForPopup(event)) return;
      // Otherwise it would stop the run.
      event.preventDefault();
      stop();
    }
    window.addEventListener("keydown", onKeyDown, true);
    return () => window.removeEventListener("keydown", onKeyDown, true);
  });

  const picked = session && latest?.serial !== session.before ? latest : null;
  return { active, picked, start, stop, onLoad: () => active && start() };
}
