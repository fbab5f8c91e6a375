import { useMutation, useQuery } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Loading } from "../../components/Empty";
import { Notice } from "../../components/Notice";
import { useArmed } from "../../components/useArmed";
import type { OpenPullRequest, ProjectId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { github } from "../../messages/lazy";
import { closeDialog } from "../../state/dialogs";
import { useRemembered } from "../../state/memory";
import { pullQuery } from "../../state/pullRequests";
import { queryClient } from "../../state/queries";
import { showToast } from "../../state/toasts";
import { restoreSpans, spellOut } from "../../text/spans";
import { GitHubError } from "./GitHubError";
import { PullPreview, type PullText } from "./PullPreview";
import "./github.css";

const words = github.open;

/** Only what the user has changed, so the rest follows a new preview. */
const unsent = new Map<ThreadId, Partial<PullText & { draft: boolean }>>();

export default function OpenPullDialog({ project, thread }: { project: ProjectId; thread: ThreadId }) {
  const [edits = {}, setEdits] = useRemembered(unsent, thread);
  const preview = useQuery({
    queryKey: ["github", "draft", thread],
    queryFn: () => call("preview_pull_request", { thread }),
    gcTime: 0,
  });
  const reload = () => void preview.refetch();
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: send,
    onError: ({ code }) => code === "stale" && reload(),
  });

  const shown = preview.isFetching || preview.error ? undefined : preview.data;
  const { title = spellOut(shown?.title ?? ""), body = spellOut(shown?.body ?? ""), draft = false } = edits;
  const armed = useArmed(shown?.version ?? "");
  const ready = shown?.secrets.length === 0 && title.trim() !== "" && armed && !isPending;
  const existing = shown?.existing ?? null;

  function confirm() {
    if (!shown) return;
    mutate({
      thread,
      title: restoreSpans(title.trim()),
      body: restoreSpans(body),
      draft: draft && existing === null,
      version: shown.version,
    });
  }

  return (
    <Dialog
      title={existing === null ? words.title : words.titleUpdate(existing)}
      size="medium"
      onClose={() => isPending || closeDialog()}
    >
      <div className="dialog-body pull-body">
        {preview.isFetching && <Loading text={words.previewing} />}
        {!preview.isFetching && preview.error && (
          <GitHubError project={project} error={preview.error} onRetry={reload} />
        )}
        {shown && (
          <PullPreview
            preview={shown}
            text={{ title, body }}
            locked={isPending}
            onChange={(change) => setEdits({ ...edits, ...change })}
          />
        )}
      </div>
      <div className="dialog-foot">
        {error?.code === "stale" && <Notice tone="warning" text={words.stale} hint={words.staleHint} />}
        {error && error.code !== "stale" && <GitHubError project={project} error={error} onToken={reset} />}
        <div className="beside">
          {shown && existing === null && (
            <label className="beside">
              <input
                type="checkbox"
                checked={draft}
                disabled={isPending}
                onChange={({ target }) => setEdits({ ...edits, draft: target.checked })}
              />
              {words.draft}
            </label>
          )}
          <span className="spacer dim small" role="status">
            {isPending && words.sending}
          </span>
          <Button disabled={isPending} onClick={closeDialog}>
            {t.common.cancel}
          </Button>
          <Button look="primary" disabled={!ready} onClick={confirm}>
            {existing === null ? words.confirm : words.confirmUpdate}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

async function send(input: OpenPullRequest): Promise<void> {
  const number = await call("open_pull_request", input);
  unsent.delete(input.thread);
  closeDialog();
  showToast({ kind: "note", text: words.done(number) });
  void queryClient.invalidateQueries({ queryKey: pullQuery(input.thread).queryKey });
}
