import { QueryClientProvider } from "@tanstack/react-query";
import { isRemote } from "../bridge/transport";
import { Failed } from "../components/Empty";
import { lazy, Suspense } from "../components/lazy";
import { t } from "../messages";
import { useSetup } from "../state/models";
import { usePlace } from "../state/navigation";
import { queryClient } from "../state/queries";
import { start, useStartup } from "../state/startup";
import { Guarded } from "./Guarded";
import { FloatingToasts } from "./Toasts";
import { useEnvironment } from "./useEnvironment";
import { useShortcuts } from "./useShortcuts";
import { Workbench } from "./Workbench";
import "./app.css";

const FirstStart = lazy(() => import("../features/setup/FirstStart"));
const NoProjects = lazy(() => import("../features/pairing/NoProjects"));

export function App() {
  useEnvironment();
  return (
    <QueryClientProvider client={queryClient}>
      <div className="app">
        <Guarded>
          <Screen />
        </Guarded>
      </div>
    </QueryClientProvider>
  );
}

function Screen() {
  const startup = useStartup();
  const place = usePlace();
  const hasModel = useSetup((setup) => setup.defaultModel !== null);
  const isSetUp = startup.type === "ready" && place !== undefined && (hasModel || isRemote());
  useShortcuts(isSetUp);

  if (startup.type === "failed") return <Failed title={t.errors.start} error={startup.error} onRetry={start} />;
  // Nothing is drawn until it is known what belongs on screen, so the composer is never replaced under the user.
  if (startup.type === "loading") return <p className="app-starting">{t.common.loading}</p>;
  if (isSetUp) return <Workbench place={place} />;
  return (
    <Suspense>
      {isRemote() ? <NoProjects /> : <FirstStart project={place?.project} />}
      <FloatingToasts />
    </Suspense>
  );
}
