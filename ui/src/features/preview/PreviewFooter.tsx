import { CircleAlert, Folder, GitBranch } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { Link } from "../../components/Link";
import { positioned } from "../../components/positioned";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { Job, PageError, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { showJobs } from "../../state/drawer";
import { usePlace } from "../../state/navigation";
import { useOverview } from "../../state/overview";
import { useCommand } from "../../state/queries";
import { showError, showToast } from "../../state/toasts";
import { spellOut } from "../../text/spans";
import { StopJob } from "../jobs/StopJob";

interface Props {
  thread: ThreadId;
  job: Job;
  /** Null while the page has said nothing. */
  errors: PageError[] | null;
}

/** Whose files are served, and what went wrong in the page. */
export function PreviewFooter({ thread, job, errors }: Props) {
  const [open, setOpen] = useState(false);
  const project = usePlace()?.project.name ?? "";
  const branch = useOverview(({ threads }) => threads.find(({ id }) => id === thread)?.branch);
  const failing = errors !== null && errors.length > 0;
  return (
    <>
      {open && failing && <PageErrors thread={thread} errors={errors} />}
      <footer className="preview-footer dim small">
        {branch ? <GitBranch /> : <Folder />}
        <Link
          className="truncate"
          title={t.preview.servedBy(spellOut(job.command))}
          onOpen={() => showJobs(job.number)}
        >
          <ShownText text={branch ? t.preview.worktree(branch) : t.preview.checkout(project)} />
        </Link>
        <span className="spacer" />
        {failing ? (
          <Button look="quiet" className="preview-error-count" aria-expanded={open} onClick={() => setOpen(!open)}>
            <CircleAlert />
            {t.preview.errors(errors.length)}
          </Button>
        ) : (
          errors && <span className="preview-no-errors">{t.preview.errors(0)}</span>
        )}
        <StopJob key={job.number} thread={thread} job={job.number} label={t.preview.stop} />
      </footer>
    </>
  );
}

function PageErrors({ thread, errors }: { thread: ThreadId; errors: PageError[] }) {
  const command = useCommand("send_page_errors");
  const send = () =>
    command.mutateAsync({ thread }).then(() => showToast({ kind: "note", text: t.preview.errorsSent }), showError);
  return (
    <div className="page-errors">
      <div className="beside">
        <h3 className="spacer">{t.preview.errorList}</h3>
        <Button aria-disabled={command.isPending} onClick={() => command.isPending || send()}>
          {t.preview.sendErrors}
        </Button>
      </div>
      <Scroller className="page-error-list" label={t.preview.errorList}>
        {positioned(errors).map(([at, { text, count }]) => (
          <div key={at}>
            <pre className="spacer">
              <ShownText text={text} />
            </pre>
            {count > 1 && <span className="tag">{t.preview.times(count)}</span>}
          </div>
        ))}
      </Scroller>
    </div>
  );
}
