import { useEffect, useRef, useState } from "react";
import type { Terminal } from "../../generated/api";
import { t } from "../../messages";
import { LANGUAGE } from "../../messages/choice";
import { focusTerminal, hideDrawer, useDrawer } from "../../state/drawer";
import { useShownTheme } from "../../state/theme";
import { HIDE_DRAWER } from "../../terminal/signal";

const PAGE = "terminal://localhost/terminal.html";

/** It loads when it is first shown, and then keeps its screen and its size behind the other tabs. */
export function TerminalFrame({ terminal: { id, number }, shown }: { terminal: Terminal; shown: boolean }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const address = `${PAGE}?${new URLSearchParams({ id, theme: useShownTheme(), lang: LANGUAGE })}`;
  const [wanted, setWanted] = useState(shown);
  const [loaded, setLoaded] = useState(false);
  const takesFocus = useDrawer(({ focus }) => focus === id) && shown && loaded;
  if (shown && !wanted) setWanted(true);

  useEffect(() => {
    if (!takesFocus) return;
    frame.current?.focus();
    frame.current?.contentWindow?.focus();
    focusTerminal(null);
  }, [takesFocus]);

  useEffect(() => {
    function onMessage({ source, data }: MessageEvent<unknown>) {
      if (source && source === frame.current?.contentWindow && data === HIDE_DRAWER) hideDrawer();
    }
    window.addEventListener("message", onMessage);
    return () => window.removeEventListener("message", onMessage);
  }, []);

  if (!wanted) return null;
  return (
    <iframe
      key={address}
      ref={frame}
      className="terminal-frame"
      data-shown={shown}
      title={t.terminals.name(number)}
      src={address}
      sandbox="allow-scripts allow-same-origin"
      onLoad={() => setLoaded(true)}
    />
  );
}
