import { Check } from "lucide-react";
import { Button } from "../../components/Button";
import { Link } from "../../components/Link";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { ProjectId, PullCheck, PullPart, Remark, Shown, ThreadId } from "../../generated/api";
import { github } from "../../messages/lazy";
import { OPENERS } from "../../state/openers";
import { useCommand } from "../../state/queries";
import { spellOut } from "../../text/spans";
import { GitHubError } from "./GitHubError";
import { PullCheckIcon } from "./PullMarks";

const words = github.pull;

export interface Of {
  project: ProjectId;
  thread: ThreadId;
}

export function CheckRow({ of, check: { name, state, url, job } }: { of: Of; check: PullCheck }) {
  const { button, failure } = useSending(of, words.sendLog, name);
  const title = <ShownText text={name} />;
  return (
    <li className="dialog-section">
      <div className="beside pull-row">
        <PullCheckIcon state={state} />
        {url ? (
          <Link title={spellOut(url)} onOpen={() => OPENERS.link(url)}>
            {title}
          </Link>
        ) : (
          <span>{title}</span>
        )}
        <span className="spacer dim small">{words.checkState[state]}</span>
        {job !== null && state === "failed" && button({ type: "log", job })}
      </div>
      {failure}
    </li>
  );
}

/** The text is drawn as it would be sent, so nothing can hide in a Markdown comment or an invisible character. */
export function RemarkRow({ of, remark: { id, author, body, verdict, path, line, url } }: { of: Of; remark: Remark }) {
  const { button, failure } = useSending(of, words.send, author);
  const hasText = body.trim() !== "";
  return (
    <li className="dialog-section">
      <div className="beside pull-row">
        <Link className="pull-author" title={spellOut(url)} onOpen={() => OPENERS.link(url)}>
          <ShownText text={author} />
        </Link>
        {verdict && (
          <span className="tag" data-tone={verdict === "approved" ? "passed" : "warning"}>
            {words.verdict[verdict]}
          </span>
        )}
        <span className="spacer" />
        {hasText && button({ type: "remark", remark: id })}
      </div>
      {path && (
        <code className="pull-text dim">
          <ShownText text={line === null ? path : `${path}:${line}`} />
        </code>
      )}
      {hasText && (
        <p className="pull-text">
          <RevealInvisible value={true}>
            <ShownText text={body.replaceAll("\r\n", "\n").trim()} />
          </RevealInvisible>
        </p>
      )}
      {failure}
    </li>
  );
}

/** The button that hands a part to the agent once, and why that failed. */
function useSending({ project, thread }: Of, action: string, subject: Shown) {
  const { mutate, isPending, isSuccess, error, reset } = useCommand("send_from_github");
  const spent = isPending || isSuccess;
  const label = isSuccess ? words.sent : action;
  return {
    button: (part: PullPart) => (
      <Button
        aria-label={words.sendOf(label, spellOut(subject))}
        aria-disabled={spent}
        onClick={() => spent || mutate({ thread, part })}
      >
        {isSuccess && <Check />}
        {label}
      </Button>
    ),
    failure: error && <GitHubError project={project} error={error} onToken={reset} />,
  };
}
