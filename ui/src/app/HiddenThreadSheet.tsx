import type { ReactNode } from "react";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ShownText } from "../components/ShownText";
import { RequestCard } from "../features/requests/RequestCard";
import { RunProgress } from "../features/thread/RunProgress";
import type { ThreadId } from "../generated/api";
import { t } from "../messages";
import { closeHiddenThread, hiddenThreadWatch } from "../state/hiddenThread";
import { isRunning } from "../state/overview";
import { stopThread } from "../state/threadActions";
import { Guarded } from "./Guarded";
import { ThreadBody } from "./ThreadBody";
import { ThreadWorktree } from "./ThreadWorktree";

/** The live transcript of a thread that takes no messages. `children` are the dialogs that open over it. */
export default function HiddenThreadSheet({ thread, children }: { thread: ThreadId; children: ReactNode }) {
  const status = hiddenThreadWatch.useThread((open) => open.status);
  const title = <ShownText text={status?.row.title ?? t.transcript.label} />;
  return (
    <Dialog title={title} size="sheet" onClose={closeHiddenThread}>
      {status && <ThreadWorktree row={status.row} status={status} />}
      <div className="thread-body">
        <Guarded key={thread}>
          <ThreadBody thread={thread} watch={hiddenThreadWatch} />
        </Guarded>
      </div>
      {status && (
        <>
          <div className="dock">
            <RunProgress status={status} />
            {status.request && <RequestCard key={status.request.id} thread={thread} request={status.request} />}
          </div>
          <div className="dialog-foot">
            <div className="beside">
              <span className="spacer dim small">{t.thread.readOnly}</span>
              {isRunning(status.row) && <Button onClick={() => stopThread(thread)}>{t.composer.stop}</Button>}
            </div>
          </div>
        </>
      )}
      {children}
    </Dialog>
  );
}
