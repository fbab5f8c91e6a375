import { useLayoutEffect } from "react";
import { useSession } from "../bridge/http/session";
import { httpTransport } from "../bridge/http/transport";
import { setTransport } from "../bridge/transport";
import { PairingScreen } from "../features/pairing/PairingScreen";
import { pairing } from "../messages/lazy";
import { closeDialog } from "../state/dialogs";
import { flushAllDrafts } from "../state/drafts";
import { uncoverThread, useLayout } from "../state/layout";
import { usePreferences } from "../state/preferences";
import { queryClient } from "../state/queries";
import { start } from "../state/startup";
import { useToasts } from "../state/toasts";
import { App } from "./App";
import { useEnvironment } from "./useEnvironment";
import "./browser.css";

/** Starts the app now if the browser is paired, and again whenever it has been paired anew. */
export function startInBrowser(): void {
  document.documentElement.dataset.browser = "";
  setTransport(httpTransport({ ...usePreferences.getInitialState(), agentsOpen: true }));
  if (useSession.getState().token !== null) start();
  useSession.subscribe(({ token }, before) => {
    if (token === null || token === before.token) return;
    queryClient.clear();
    useToasts.setState([], true);
    closeDialog();
    uncoverThread();
    start();
  });
  // A phone may end a hidden page with no further word.
  document.addEventListener("visibilitychange", flushAllDrafts);
}

export function BrowserApp() {
  const paired = useSession(({ token }) => token !== null);
  return paired ? <Paired /> : <Unpaired />;
}

function Paired() {
  const reconnecting = useSession((session) => session.reconnecting);
  const narrow = useLayout((layout) => layout.narrow);
  const drawerOpen = useLayout((layout) => layout.cover === "sidebar");
  const split = usePreferences((preferences) => preferences.splitDiffs);
  useLayoutEffect(() => {
    if (narrow && split) usePreferences.setState({ splitDiffs: false });
  }, [narrow, split]);
  return (
    <div className="browser-frame">
      <div className="reconnecting small" role="status">
        {reconnecting && pairing.reconnecting}
      </div>
      <App />
      {/* It takes the whole tap that closes the sidebar, which would otherwise press what lies beneath. */}
      {drawerOpen && <div className="sidebar-scrim" aria-hidden onClick={uncoverThread} />}
    </div>
  );
}

function Unpaired() {
  useEnvironment();
  return <PairingScreen />;
}
