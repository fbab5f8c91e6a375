import { useEffect, useLayoutEffect, useMemo } from "react";
import { Loading } from "../components/Empty";
import { lazy, Suspense } from "../components/lazy";
import { Sidebar } from "../features/sidebar/Sidebar";
import { useFreshAccess } from "../state/access";
import { useAgentsOpen, useAgentsView } from "../state/agentsView";
import { useDialog } from "../state/dialogs";
import { useHiddenThread } from "../state/hiddenThread";
import { uncoverThread, useLayout, usePaneShown, useSidebarShown } from "../state/layout";
import type { Place } from "../state/navigation";
import { useOverview } from "../state/overview";
import { watchTerminals } from "../state/terminals";
import { watchThread } from "../state/thread";
import { Dialogs } from "./Dialogs";
import { Guarded } from "./Guarded";
import { ThreadColumn } from "./ThreadColumn";
import { FloatingToasts, Toasts } from "./Toasts";
import { useInView } from "./useInView";
import { WorkPane } from "./WorkPane";

const AgentsColumn = lazy(() => import("./AgentsColumn"));

export function Workbench({ place }: { place: Place }) {
  const { project } = place;
  const agentsOpen = useAgentsOpen();
  const comparing = useAgentsView((view) => view.comparing !== null);
  const thread = agentsOpen ? null : place.thread;
  const row = useOverview(({ threads }) => threads.find(({ id }) => id === thread));
  const workspace = row?.workspace ?? project.workspace;
  const workplace = useMemo(() => ({ workspace, thread }), [workspace, thread]);
  const { narrow, paneFills } = useLayout();
  const sidebarShown = useSidebarShown();
  const paneShown = usePaneShown() && !agentsOpen;
  const dialog = useDialog((dialogs) => dialogs.open);
  const hidden = useHiddenThread();
  const paneAlone = paneShown && (narrow || paneFills);
  const covered = agentsOpen || paneAlone || dialog !== null || hidden !== null;

  useInView(paneAlone ? null : thread, agentsOpen && !comparing);
  useFreshAccess(project.id);
  useEffect(watchTerminals, []);
  useLayoutEffect(() => {
    watchThread(thread);
    return () => watchThread(null);
  }, [thread]);

  return (
    <div className="workbench" data-narrow={narrow} data-pane-alone={paneAlone}>
      {sidebarShown && !paneAlone && <Sidebar place={place} />}
      <main className="thread-column" inert={paneAlone} onPointerDown={narrow ? uncoverThread : undefined}>
        <Guarded key={String(agentsOpen)}>
          {agentsOpen ? (
            <Suspense fallback={<Loading />}>
              <AgentsColumn />
            </Suspense>
          ) : (
            <ThreadColumn place={place} workspace={workspace} listed={row} toasts={!covered && <Toasts />} />
          )}
        </Guarded>
      </main>
      {paneShown && <WorkPane place={workplace} alone={paneAlone} />}
      <Dialogs project={project} workspace={workspace} thread={thread} row={row} />
      {covered && <FloatingToasts />}
    </div>
  );
}
