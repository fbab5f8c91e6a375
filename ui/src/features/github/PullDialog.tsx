import { useQuery } from "@tanstack/react-query";
import { RefreshCw, SquareArrowOutUpRight } from "lucide-react";
import { IconButton } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Loading } from "../../components/Empty";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { ProjectId, PullRequest, ThreadId } from "../../generated/api";
import { github } from "../../messages/lazy";
import { closeDialog } from "../../state/dialogs";
import { OPENERS } from "../../state/openers";
import { pullQuery } from "../../state/pullRequests";
import { GitHubError } from "./GitHubError";
import { PullStateTag } from "./PullMarks";
import { CheckRow, type Of, RemarkRow } from "./PullRows";
import "./github.css";

const words = github.pull;

export default function PullDialog({ project, thread }: { project: ProjectId; thread: ThreadId }) {
  const { data: pull, error, isPending, isFetching, refetch } = useQuery(pullQuery(thread));
  const extras = pull && (
    <>
      <PullStateTag state={pull.state} />
      <IconButton icon={SquareArrowOutUpRight} label={words.onGitHub} onClick={() => OPENERS.link(pull.url)} />
      <IconButton
        icon={RefreshCw}
        label={words.refresh}
        aria-disabled={isFetching}
        onClick={() => isFetching || refetch()}
      />
    </>
  );
  const title = pull ? <ShownText text={`${github.number(pull.number)} ${pull.title}`} /> : words.label;
  return (
    <Dialog title={title} size="medium" extras={extras} onClose={closeDialog}>
      <div className="dialog-body pull-body">
        {error && <GitHubError project={project} error={error} onRetry={refetch} />}
        {isPending && <Loading />}
        {pull === null && <p className="dim">{words.gone}</p>}
        {pull && <Lists of={{ project, thread }} pull={pull} />}
      </div>
    </Dialog>
  );
}

function Lists({ of, pull: { checks, remarks } }: { of: Of; pull: PullRequest }) {
  return (
    <>
      <section className="dialog-section" aria-label={words.checks}>
        <h3>{words.checks}</h3>
        {checks.length === 0 ? (
          <p className="rows dim">{words.noChecks}</p>
        ) : (
          <ul className="rows">
            {positioned(checks).map(([position, check]) => (
              <CheckRow key={`${position}:${check.job}`} of={of} check={check} />
            ))}
          </ul>
        )}
      </section>
      <section className="dialog-section" aria-label={words.remarks}>
        <h3>{words.remarks}</h3>
        {remarks.length === 0 ? (
          <p className="rows dim">{words.noRemarks}</p>
        ) : (
          <ul className="rows">
            {remarks.map((remark) => (
              <RemarkRow key={remark.id} of={of} remark={remark} />
            ))}
          </ul>
        )}
      </section>
    </>
  );
}
