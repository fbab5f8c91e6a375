import { useQuery } from "@tanstack/react-query";
import { Button } from "../../../components/Button";
import { Failed } from "../../../components/Empty";
import { ShownText } from "../../../components/ShownText";
import type { ThreadId, WorktreeUse } from "../../../generated/api";
import { t } from "../../../messages";
import { isRunning, useOverview, useProjectName } from "../../../state/overview";
import { usePending } from "../../../state/pending";
import { archiveThreads, restoreThread } from "../../../state/threadActions";
import { WORKTREE_USE } from "../../../state/worktrees";
import { byteSize } from "../../../text/quantities";
import { spellOut } from "../../../text/spans";

/** The disk that the worktrees of all projects take. */
export function WorktreeList() {
  const words = t.agentSettings;
  const { data = [], error, isFetching, isSuccess, refetch } = useQuery(WORKTREE_USE);
  const bytes = data.reduce((sum, use) => sum + use.bytes, 0);
  return (
    <section>
      <div>
        <div className="beside">
          <h2 className="spacer">{words.use}</h2>
          <span className="dim small" role="status">
            {isFetching ? words.measuring : data.length > 0 && words.total(data.length, byteSize(bytes))}
          </span>
        </div>
        <p className="dim small">{words.useHint}</p>
      </div>
      {error && <Failed title={words.useFailed} error={error} onRetry={refetch} />}
      {isSuccess && data.length === 0 && <p className="rows dim">{words.none}</p>}
      {isSuccess && data.length > 0 && (
        <ul className="rows worktree-list" aria-label={words.use}>
          {data.map((use) => (
            <Worktree key={use.thread ?? `${use.project}:${use.branch}`} use={use} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Worktree({ use }: { use: WorktreeUse }) {
  const { thread, title, branch, bytes, archived, kept } = use;
  const project = useProjectName(use.project);
  return (
    <li>
      <div>
        <p className="truncate" title={spellOut(title)}>
          <ShownText text={title} />
        </p>
        <p className="dim small truncate">
          <ShownText text={[project, branch, archived && !kept && t.sidebar.archived].filter(Boolean).join(" · ")} />
        </p>
        {kept && (
          <p className="worktree-kept small">
            <ShownText text={t.agentSettings.kept(kept)} />
          </p>
        )}
      </div>
      <span className="dim">{byteSize(bytes)}</span>
      {thread && <ArchiveButton thread={thread} use={use} />}
    </li>
  );
}

function ArchiveButton({ thread, use: { project, title, archived } }: { thread: ThreadId; use: WorktreeUse }) {
  const pending = usePending("archive", thread);
  const busy = useOverview(({ threads }) => threads.some((row) => row.id === thread && isRunning(row)));
  const words = archived
    ? { idle: t.sidebar.restore, pending: t.sidebar.restoring, named: t.agentSettings.restoreOne }
    : { idle: t.sidebar.archive, pending: t.sidebar.archiving, named: t.agentSettings.archiveOne };
  return (
    <Button
      title={busy ? t.sidebar.archiveBusy : undefined}
      aria-label={words.named(spellOut(title))}
      aria-disabled={pending}
      disabled={busy}
      onClick={() => (archived ? restoreThread(thread) : archiveThreads([{ id: thread, project, title }]))}
    >
      {pending ? words.pending : words.idle}
    </Button>
  );
}
