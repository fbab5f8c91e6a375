import { useEffect } from "react";
import { Failed, Loading } from "../../components/Empty";
import type { Place, Preview, Server, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useLatest } from "../../state/latest";
import { choosePort, usePreviewChoices } from "../../state/preview";
import { Browser } from "./Browser";
import { NoThread, NotServing } from "./NotServing";
import "./preview.css";

export default function PreviewTab({ place: { workspace, thread } }: { place: Place }) {
  const { update, error, retry } = useLatest("watch_preview", thread === null ? null : { thread });
  if (thread === null) return <NoThread key={workspace} workspace={workspace} />;
  if (error) return <Failed title={t.preview.failed} error={error} onRetry={retry} />;
  return update ? <ThreadPreview key={thread} thread={thread} preview={update} /> : <Loading />;
}

function ThreadPreview({ thread, preview }: { thread: ThreadId; preview: Preview }) {
  const chosen = usePreviewChoices(({ ports }) => ports[thread]);
  const running = preview.servers.filter(({ job }) => job.state.type === "running");
  const server = serverToShow(preview.servers, running, chosen);
  const port = server?.port;

  // From then on, a second port that opens does not take the page away.
  useEffect(() => {
    if (port !== undefined) choosePort(thread, port);
  }, [thread, port]);

  if (server && running.includes(server))
    return <Browser thread={thread} servers={running} server={server} page={preview.page} />;
  return <NotServing thread={thread} preview={preview} exited={server} others={running} />;
}

/** One that has exited gives way only to a later job's, which is likely the same app on another port. */
function serverToShow(servers: Server[], running: Server[], chosen: number | undefined): Server | undefined {
  const wanted = servers.find(({ port }) => port === chosen);
  if (!wanted) return running.find(({ isListening }) => isListening) ?? servers[0];
  return running.includes(wanted) ? wanted : (running.find(({ job }) => job.number > wanted.job.number) ?? wanted);
}
