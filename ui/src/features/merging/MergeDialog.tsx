import { useMutation, useQuery } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { useArmed } from "../../components/useArmed";
import type { ThreadRow, Version } from "../../generated/api";
import { t } from "../../messages";
import { openMergeQueue } from "../../state/agentsView";
import { closeDialog } from "../../state/dialogs";
import { useRemembered } from "../../state/memory";
import { applyThread } from "../../state/merges";
import { usePreferences } from "../../state/preferences";
import { stopThread } from "../../state/threadActions";
import { showToast } from "../../state/toasts";
import { restoreSpans, spellOut } from "../../text/spans";
import { MergeFacts } from "./MergeFacts";
import { MergeOptions } from "./MergeOptions";
import "./merging.css";

type Way = "merge" | "apply";

const unsentMessages = new Map<string, string>();

export default function MergeDialog({ row }: { row: ThreadRow }) {
  const words = t.merging.dialog;
  const [message = "", setMessage] = useRemembered(unsentMessages, row.id);
  const preview = useQuery({
    queryKey: ["merge", row.id],
    queryFn: () => call("preview_merge", { thread: row.id }),
    gcTime: 0,
  });
  const reload = () => void preview.refetch();
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: ({ way, version }: { way: Way; version: Version }) =>
      way === "apply" ? applyThread(row, version) : enqueue(row, message, version),
    onError: ({ code }) => code === "stale" && reload(),
  });

  const shown = preview.isFetching || preview.error ? undefined : preview.data;
  const armed = useArmed(shown?.version ?? "");
  const hasWork = shown !== undefined && shown.changes.files > 0;
  const ready = hasWork && armed && !isPending;
  const land = (way: Way) => shown && mutate({ way, version: shown.version }, { onSuccess: closeDialog });

  return (
    <Dialog
      title={<ShownText text={words.title(row.title)} />}
      size="medium"
      onClose={() => isPending || closeDialog()}
    >
      <div className="dialog-body merge-dialog">
        {preview.isFetching && <Loading text={words.previewing} />}
        {!preview.isFetching && preview.error && <Failed title={words.failed} error={preview.error} onRetry={reload} />}
        {shown && <MergeFacts row={row} preview={shown} />}
        {hasWork && (
          <MergeOptions commits={shown.commits} usual={spellOut(row.title)} message={message} onMessage={setMessage} />
        )}
      </div>
      <div className="dialog-foot">
        {error?.code === "stale" && <Notice tone="warning" text={words.stale} hint={words.staleHint} />}
        {error && error.code !== "stale" && (
          <ErrorNotice error={error}>
            {error.code === "busy" && <Button onClick={() => stopThread(row.id)}>{words.stopRun}</Button>}
          </ErrorNotice>
        )}
        <div className="beside">
          {!isRemote() && (
            <Button title={words.applyHint} disabled={!ready} onClick={() => land("apply")}>
              {words.apply}
            </Button>
          )}
          <span className="spacer dim small" role="status">
            {isPending && (variables.way === "apply" ? words.applying : words.queueing)}
          </span>
          <Button disabled={isPending} onClick={closeDialog}>
            {t.common.cancel}
          </Button>
          <Button look="primary" disabled={!ready} onClick={() => land("merge")}>
            {t.merging.merge}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

async function enqueue({ id, title }: ThreadRow, typed: string, version: Version): Promise<void> {
  const squash = !usePreferences.getState().keepCommits;
  await call("merge_thread", { thread: id, squash, message: restoreSpans(typed.trim()) || null, version });
  unsentMessages.delete(id);
  const words = t.merging.dialog;
  showToast({ kind: "note", text: words.queued(title), action: { label: words.showQueue, run: openMergeQueue } });
}
