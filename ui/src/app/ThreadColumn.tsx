import { lazy, Suspense, useEffect } from "react";
import { Failed, Loading } from "../components/Empty";
import { Composer } from "../features/composer/Composer";
import { RequestCard } from "../features/requests/RequestCard";
import { PlaceNotices } from "../features/thread/PlaceNotices";
import { RunProgress } from "../features/thread/RunProgress";
import { ThreadHeader } from "../features/thread/ThreadHeader";
import { Welcome } from "../features/thread/Welcome";
import type { Shown, ThreadId } from "../generated/api";
import { t } from "../messages";
import type { Place } from "../state/navigation";
import { useThread, watchThread } from "../state/thread";
import { Guarded } from "./Guarded";

const loadTranscript = () => import("../features/transcript/Transcript");
const Transcript = lazy(loadTranscript);

/** The composer keeps its place in the tree whatever is above it, so it never loses the focus or a keystroke. */
export function ThreadColumn({ place, title }: { place: Place; title: Shown | undefined }) {
  const { project, thread } = place;
  const status = useThread((open) => (open.id === thread ? open.status : null));

  // It is left out of the first frame, and is here by the time a message is sent.
  useEffect(() => void loadTranscript(), []);

  return (
    <>
      <ThreadHeader title={thread ? (title ?? status?.row.title ?? "") : t.thread.newTitle} project={project} />
      <div className="thread-body">
        <Guarded key={thread}>{thread ? <ThreadBody thread={thread} /> : <Welcome project={project} />}</Guarded>
      </div>
      <div className="dock">
        <PlaceNotices project={project} row={status?.row} />
        {status && <RunProgress status={status} />}
        {status?.request && <RequestCard key={status.request.id} request={status.request} />}
        <Composer project={project.id} thread={thread} status={status} />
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
