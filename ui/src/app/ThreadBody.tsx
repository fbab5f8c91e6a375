import { Failed, Loading } from "../components/Empty";
import { preloadable, Suspense } from "../components/lazy";
import { Watched } from "../features/transcript/watched";
import type { ThreadId } from "../generated/api";
import { t } from "../messages";
import type { ThreadWatch } from "../state/threadWatch";

const [Transcript, preloadTranscript] = preloadable(() => import("../features/transcript/Transcript"));

export async function prepareTranscript(): Promise<void> {
  await preloadTranscript();
  (await import("../components/markdown/Markdown")).warmUp();
}

/** A thread's transcript, or why there is none yet. */
export function ThreadBody({ thread, watch }: { thread: ThreadId; watch: ThreadWatch }) {
  const error = watch.useThread((open) => open.error);
  const position = watch.useThread((open) => (open.id === thread ? open.position : undefined));
  if (error) return <Failed title={t.thread.loadFailed} error={error} onRetry={() => watch.watchThread(thread)} />;
  if (position === undefined) return <Loading />;
  return (
    <Suspense fallback={<Loading />}>
      <Watched value={watch}>
        <Transcript thread={thread} position={position} />
      </Watched>
    </Suspense>
  );
}
