import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { Failed, Loading } from "../components/Empty";
import { UsageButton } from "../features/budgets/UsageButton";
import { Composer } from "../features/composer/Composer";
import { AccessNotices } from "../features/permissions/AccessNotices";
import { ReceiptBadge } from "../features/receipts/ReceiptBadge";
import { RequestCard } from "../features/requests/RequestCard";
import { ProtectionButton } from "../features/sandbox/ProtectionButton";
import { AddedFolders } from "../features/thread/AddedFolders";
import { PlaceNotices } from "../features/thread/PlaceNotices";
import { RunProgress } from "../features/thread/RunProgress";
import { ThreadHeader } from "../features/thread/ThreadHeader";
import { Welcome } from "../features/thread/Welcome";
import type { Shown, ThreadId, WorkspaceId } from "../generated/api";
import { t } from "../messages";
import { useAsides } from "../state/asides";
import type { Place } from "../state/navigation";
import { useThread, watchThread } from "../state/thread";
import { Guarded } from "./Guarded";

const loadTranscript = () => import("../features/transcript/Transcript");
const Transcript = lazy(loadTranscript);
const AsidePanel = lazy(() => import("../features/aside/AsidePanel"));

interface Props {
  place: Place;
  workspace: WorkspaceId;
  title: Shown | undefined;
  toasts: ReactNode;
}

/** The composer keeps its place in the tree whatever is above it, so it never loses the focus or a keystroke. */
export function ThreadColumn({ place, workspace, title, toasts }: Props) {
  const { project, thread } = place;
  const status = useThread((open) => (open.id === thread ? open.status : null));
  const hasAside = useAsides((asides) => thread !== null && asides[thread] !== undefined);

  // It is left out of the first frame, and is here by the time a message is sent.
  useEffect(() => void loadTranscript(), []);

  return (
    <>
      <ThreadHeader
        title={thread ? (title ?? status?.row.title ?? "") : t.thread.newTitle}
        project={project}
        thread={thread}
        workspace={workspace}
        checks={<ReceiptBadge key={thread ?? workspace} place={{ workspace, thread }} />}
      />
      <div className="thread-body">
        <Guarded key={thread}>{thread ? <ThreadBody thread={thread} /> : <Welcome project={project} />}</Guarded>
      </div>
      <div className="dock">
        {toasts}
        <PlaceNotices project={project} row={status?.row} />
        <AccessNotices project={project} />
        {status && <RunProgress status={status} />}
        <Suspense>{thread && hasAside && <AsidePanel key={thread} thread={thread} />}</Suspense>
        {status?.request && <RequestCard key={status.request.id} request={status.request} />}
        {status && <AddedFolders thread={status.row.id} folders={status.folders} />}
        <Composer
          project={project}
          thread={thread}
          status={status}
          protection={<ProtectionButton project={project.id} status={status} />}
          usage={status && <UsageButton key={thread} status={status} />}
        />
      </div>
    </>
  );
}

function ThreadBody({ thread }: { thread: ThreadId }) {
  const error = useThread((open) => open.error);
  const position = useThread((open) => (open.id === thread ? open.position : undefined));
  if (error) return <Failed title={t.thread.loadFailed} error={error} onRetry={() => watchThread(thread)} />;
  if (position === undefined) return <Loading />;
  return (
    <Suspense fallback={<Loading />}>
      <Transcript thread={thread} position={position} />
    </Suspense>
  );
}
