import { useQuery } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { Notice } from "../../components/Notice";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { TouchedFiles } from "../../components/TouchedFiles";
import type { CommitRow, GitAction, GitPreview } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog, type GitOffer } from "../../state/dialogs";
import { runGit, useGitRun } from "../../state/gitRuns";
import { describeAction } from "../../text/gitActions";
import { commitFacts, GitRow } from "./GitRow";
import "./git.css";

/** The engine cuts each list here. */
const MOST_COMMITS = 100;

/** What an action would do. Once it is confirmed, the Git tab shows its progress. */
export default function GitDialog({ offer: { place, action, stale } }: { offer: GitOffer }) {
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["gitPreview", place, action],
    queryFn: () => call("preview_git", { place, action }),
    gcTime: 0,
  });
  const run = useGitRun(place.workspace);
  const preview = isFetching || error ? undefined : data;
  const { title, confirm } = describeAction(action);
  const forced = action.type === "push" && action.force;

  function start({ version }: GitPreview) {
    closeDialog();
    void runGit({ place, action, version });
  }

  return (
    <Dialog title={<ShownText text={title} />} size="medium" onClose={closeDialog}>
      <div className="dialog-body git-preview">
        {stale && <Notice tone="warning" text={t.git.stale} hint={t.git.staleHint} />}
        {forced && <Notice tone="error" text={t.git.forceWarning} hint={t.git.forceWarningHint} />}
        {isFetching && <Loading text={t.git.previewing} />}
        {!isFetching && error && <Failed title={t.git.previewFailed} error={error} onRetry={refetch} />}
        {preview && <Effects action={action} preview={preview} />}
      </div>
      <div className="dialog-foot">
        <div className="beside">
          <span className="spacer dim small">
            {run?.type === "running" && <ShownText text={t.git.running(describeAction(run.action).title)} />}
          </span>
          <Button onClick={closeDialog}>{t.common.cancel}</Button>
          <Button
            look={forced || preview?.lost.length ? "danger" : "primary"}
            disabled={!preview || run?.type === "running"}
            onClick={() => preview && start(preview)}
          >
            {confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

function Effects({ action: { type }, preview }: { action: GitAction; preview: GitPreview }) {
  const { command, commits, lost, files, moreFiles } = preview;
  const affected = t.git.affected[type === "push" || type === "pull" || type === "bisect" ? type : "other"];
  return (
    <>
      <div className="dialog-section">
        <h3>{t.git.command}</h3>
        <pre className="exact git-command">
          <RevealInvisible value={true}>
            <ShownText text={command} />
          </RevealInvisible>
        </pre>
      </div>
      <CommitList title={t.git.lost} commits={lost} lost />
      <CommitList title={affected} commits={commits} />
      {files.length > 0 && (
        <div className="dialog-section">
          <h3>{t.git.files}</h3>
          <TouchedFiles files={files} more={moreFiles} />
        </div>
      )}
    </>
  );
}

function CommitList({ title, commits, lost = false }: { title: string; commits: CommitRow[]; lost?: boolean }) {
  if (commits.length === 0) return null;
  return (
    <div className="dialog-section" data-lost={lost}>
      <h3>{title}</h3>
      {lost && <p className="dim small">{t.git.lostHint}</p>}
      <ul className="rows" aria-label={title}>
        {commits.map((commit) => (
          <GitRow key={commit.id} title={commit.subject} facts={commitFacts(commit)} />
        ))}
      </ul>
      {commits.length >= MOST_COMMITS && <p className="dim small">{t.git.firstOnly(MOST_COMMITS)}</p>}
    </div>
  );
}
