import { useState } from "react";
import { isRemote } from "../../../bridge/transport";
import { Fold } from "../../../components/Fold";
import { Link } from "../../../components/Link";
import { Markdown } from "../../../components/markdown/Markdown";
import { ShownText } from "../../../components/ShownText";
import type { Finding, Severity, ThreadId } from "../../../generated/api";
import { t } from "../../../messages";
import { openFile } from "../../../state/dialogs";
import { OPENERS } from "../../../state/openers";
import { spellOut } from "../../../text/spans";
import { FindingActions } from "./FindingActions";
import { FindingHistory } from "./FindingHistory";
import { isOpen } from "./inDiff";
import "./findings.css";

const TONES: Record<Severity, string | undefined> = {
  low: undefined,
  medium: "warning",
  high: "danger",
  critical: "danger",
};

interface Props {
  thread: ThreadId;
  finding: Finding;
  /** Its lines are not right above it, so it names and shows them. */
  quoted: boolean;
}

export default function FindingView({ thread, finding, quoted }: Props) {
  const words = t.findings;
  const { kind, severity, state, title, body, path, lines, quote, reports, isBeingFixed, history } = finding;
  const open = isOpen(finding);
  /** A fold that was chosen by hand holds until the finding is closed, or opened again. */
  const [fold, setFold] = useState<{ open: boolean; unfolded: boolean }>();
  const unfolded = fold?.open === open ? fold.unfolded : open;
  const [historyShown, setHistoryShown] = useState(false);
  const name = spellOut(title);
  const facts = [words.kind[kind], reports > 1 && words.reports(reports), !lines && words.linesGone];

  return (
    <article className="finding" aria-label={words.one(name)} data-open={open}>
      <div className="finding-head">
        <span className="tag" data-tone={open ? TONES[severity] : undefined}>
          {words.severity[severity]}
        </span>
        <h4 className="spacer">
          <ShownText text={title} />
        </h4>
        <span className="tag" data-tone={isBeingFixed ? "accent" : state === "fixed" ? "passed" : undefined}>
          {isBeingFixed ? words.beingFixed : words.state[state]}
        </span>
        <Fold label={t.plans.detailsOf(name)} open={unfolded} onChange={(next) => setFold({ open, unfolded: next })} />
      </div>
      {unfolded && (
        <>
          <p className="dim small">
            {quoted && (
              <>
                {isRemote() ? (
                  <span className="mono">
                    <ShownText text={lines ? `${path}:${lines.first}` : path} />
                  </span>
                ) : (
                  <Link className="mono" onOpen={() => openFile({ path, line: lines?.first })}>
                    <ShownText text={lines ? `${path}:${lines.first}` : path} />
                  </Link>
                )}
                {" · "}
              </>
            )}
            {facts.filter(Boolean).join(" · ")}
          </p>
          {quoted && quote.length > 0 && (
            <pre className="comment-quote">
              <ShownText text={quote.join("\n")} />
            </pre>
          )}
          <Markdown text={body} openers={OPENERS} />
          {historyShown && <FindingHistory history={history} />}
          <FindingActions thread={thread} finding={finding}>
            <div className="finding-fold dim small">
              <Fold label={words.on(words.history, name)} open={historyShown} onChange={setHistoryShown} />
              {words.history}
            </div>
          </FindingActions>
        </>
      )}
    </article>
  );
}
