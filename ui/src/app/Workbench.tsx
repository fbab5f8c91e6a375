import { useLayoutEffect, useMemo } from "react";
import { Sidebar } from "../features/sidebar/Sidebar";
import { useFreshAccess } from "../state/access";
import { useDialog } from "../state/dialogs";
import { uncoverThread, useLayout, usePaneShown, useSidebarShown } from "../state/layout";
import type { Place } from "../state/navigation";
import { useOverview } from "../state/overview";
import { watchThread } from "../state/thread";
import { Dialogs } from "./Dialogs";
import { Guarded } from "./Guarded";
import { ThreadColumn } from "./ThreadColumn";
import { FloatingToasts, Toasts } from "./Toasts";
import { useShortcuts } from "./useShortcuts";
import { WorkPane } from "./WorkPane";

export function Workbench({ place }: { place: Place }) {
  const { project, thread } = place;
  const row = useOverview(({ threads }) => threads.find(({ id }) => id === thread));
  const workspace = row?.workspace ?? project.workspace;
  const workplace = useMemo(() => ({ workspace, thread }), [workspace, thread]);
  const { narrow, paneFills } = useLayout();
  const sidebarShown = useSidebarShown();
  const paneShown = usePaneShown();
  const dialog = useDialog((dialogs) => dialogs.open);
  const paneAlone = paneShown && (narrow || paneFills);
  const covered = paneAlone || dialog !== null;

  useShortcuts();
  useFreshAccess(project.id);
  useLayoutEffect(() => {
    watchThread(thread);
    return () => watchThread(null);
  }, [thread]);

  return (
    <div className="workbench" data-narrow={narrow} data-pane-alone={paneAlone}>
      {sidebarShown && !paneAlone && <Sidebar place={place} />}
      <main className="thread-column" inert={paneAlone} onPointerDown={narrow ? uncoverThread : undefined}>
        <Guarded>
          <ThreadColumn place={place} workspace={workspace} title={row?.title} toasts={!covered && <Toasts />} />
        </Guarded>
      </main>
      {paneShown && <WorkPane place={workplace} alone={paneAlone} />}
      <Dialogs project={project} workspace={workspace} thread={thread} row={row} />
      {covered && <FloatingToasts />}
    </div>
  );
}
