import { useState } from "react";
import { isRemote } from "../../bridge/transport";
import { Fold } from "../../components/Fold";
import { Link } from "../../components/Link";
import { Notice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import { TodoList, todoProgress } from "../../components/TodoList";
import { useNow } from "../../components/useNow";
import type { RetryWait, ThreadRow, ThreadStatus, Todo } from "../../generated/api";
import { t } from "../../messages";
import { describeWork } from "../../state/activity";
import { openSettings } from "../../state/dialogs";
import { isRunning } from "../../state/overview";
import { elapsed } from "../../text/quantities";

/** What the run in progress is doing. It leaves the room to a request. */
export function RunProgress({ status: { row, request, retry, todos } }: { status: ThreadStatus }) {
  if (!isRunning(row) || request) return null;
  return (
    <>
      {retry ? <Retry retry={retry} /> : row.state === "working" && <Working row={row} />}
      {todos.some(({ status }) => status !== "completed") && <CurrentTodos todos={todos} />}
    </>
  );
}

function Working({ row }: { row: ThreadRow }) {
  const now = useNow(1000);
  const queued = row.activity?.kind === "queued";
  return (
    <div className="progress-line">
      <StateIcon state={queued ? "waiting" : "working"} />
      <span className="truncate" role="status">
        <ShownText text={describeWork(row)} />
      </span>
      <time>{elapsed(now - row.runStartedAt)}</time>
      {queued && !isRemote() && (
        <Link className="progress-link" onOpen={() => openSettings("agents")}>
          {t.thread.changeLimit}
        </Link>
      )}
    </div>
  );
}

function Retry({ retry: { attempt, maxAttempts, resumesAt, reason } }: { retry: RetryWait }) {
  const seconds = Math.ceil((resumesAt - useNow(500)) / 1000);
  const text = `${t.thread.retrying(seconds)} · ${t.thread.attempt(attempt, maxAttempts)}`;
  return <Notice tone="warning" text={text} hint={reason} />;
}

function CurrentTodos({ todos }: { todos: Todo[] }) {
  const [open, setOpen] = useState(false);
  const current =
    todos.find(({ status }) => status === "inProgress") ?? todos.find(({ status }) => status === "pending");
  return (
    <div className="current-todos">
      <div className="progress-line">
        <Fold label={t.thread.todos} open={open} onChange={setOpen} />
        <span className="spacer truncate">
          <ShownText text={open || !current ? t.thread.todos : current.text} />
        </span>
        <span>{todoProgress(todos)}</span>
      </div>
      {open && <TodoList todos={todos} />}
    </div>
  );
}
