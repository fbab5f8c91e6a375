import { type ReactNode, useEffect } from "react";
import { isRemote } from "../bridge/transport";
import { lazy, preloadable, Suspense } from "../components/lazy";
import { useIsOnScreen } from "../components/useIsOnScreen";
import { UsageButton } from "../features/budgets/UsageButton";
import { Composer } from "../features/composer/Composer";
import { DrawerButton } from "../features/drawer/DrawerButton";
import { AgentNotice } from "../features/extensions/AgentNotice";
import { AccessNotices } from "../features/permissions/AccessNotices";
import { ReceiptBadge } from "../features/receipts/ReceiptBadge";
import { RequestCard } from "../features/requests/RequestCard";
import { ProtectionButton } from "../features/sandbox/ProtectionButton";
import { AddedFolders } from "../features/thread/AddedFolders";
import { GoalStrip } from "../features/thread/GoalStrip";
import { NewThreadPlace } from "../features/thread/NewThreadPlace";
import { PlaceNotices } from "../features/thread/PlaceNotices";
import { RunProgress } from "../features/thread/RunProgress";
import { ThreadHeader } from "../features/thread/ThreadHeader";
import { Welcome } from "../features/thread/Welcome";
import type { ThreadRow, WorkspaceId } from "../generated/api";
import { t } from "../messages";
import { useAsides } from "../state/asides";
import { useDrawer } from "../state/drawer";
import type { Place } from "../state/navigation";
import { openThreadWatch, useThread } from "../state/thread";
import { Guarded } from "./Guarded";
import { prepareTranscript, ThreadBody } from "./ThreadBody";
import { ThreadWorktree } from "./ThreadWorktree";

const AsidePanel = lazy(() => import("../features/aside/AsidePanel"));
const Drawer = lazy(() => import("../features/drawer/Drawer"));
const [PullBar, preloadPullBar] = preloadable(() => import("../features/github/PullBar"));

interface Props {
  place: Place;
  workspace: WorkspaceId;
  /** The thread's row in the overview, which is here before its status. */
  listed: ThreadRow | undefined;
  toasts: ReactNode;
}

/** The composer keeps its place in the tree whatever is above it, so it never loses the focus or a keystroke. */
export function ThreadColumn({ place, workspace, listed, toasts }: Props) {
  const { project, thread } = place;
  const status = useThread((open) => (open.id === thread ? open.status : null));
  const row = listed ?? status?.row;
  const hasAside = useAsides((asides) => thread !== null && asides[thread] !== undefined);
  const drawerOpen = useDrawer((drawer) => drawer.open);

  // They are left out of the first frame, and are here by the time a message is sent.
  const isOnScreen = useIsOnScreen();
  useEffect(() => {
    if (isOnScreen) void prepareTranscript().then(preloadPullBar);
  }, [isOnScreen]);

  return (
    <>
      <ThreadHeader
        title={thread ? (row?.title ?? "") : t.thread.newTitle}
        project={project}
        thread={thread}
        workspace={workspace}
        inWorktree={Boolean(row?.branch)}
        checks={<ReceiptBadge key={thread ?? workspace} place={{ workspace, thread }} />}
        drawer={!isRemote() && <DrawerButton place={{ workspace, thread }} jobs={row?.jobs ?? 0} />}
      />
      {row && <ThreadWorktree row={row} status={status} />}
      <Suspense>{row && <PullBar key={row.id} thread={row.id} />}</Suspense>
      <div className="thread-body">
        <Guarded key={thread}>
          {thread ? <ThreadBody thread={thread} watch={openThreadWatch} /> : <Welcome project={project} />}
        </Guarded>
      </div>
      <div className="dock">
        {toasts}
        <PlaceNotices project={project} row={status?.row} />
        <AccessNotices project={project} />
        {(status || !thread) && <AgentNotice status={status} />}
        {status && <RunProgress status={status} />}
        <Suspense>{thread && hasAside && <AsidePanel key={thread} thread={thread} />}</Suspense>
        {status?.request && <RequestCard key={status.request.id} thread={status.row.id} request={status.request} />}
        {status?.goal && <GoalStrip thread={status.row.id} goal={status.goal} />}
        {status && <AddedFolders thread={status.row.id} folders={status.folders} />}
        {!thread && <NewThreadPlace project={project} />}
        <Composer
          project={project}
          thread={thread}
          status={status}
          protection={<ProtectionButton project={project.id} status={status} />}
          usage={status && <UsageButton key={thread} status={status} />}
        />
      </div>
      <Suspense>
        {drawerOpen && <Drawer key={thread ?? workspace} place={{ workspace, thread }} jobs={row?.jobs ?? 0} />}
      </Suspense>
    </>
  );
}
