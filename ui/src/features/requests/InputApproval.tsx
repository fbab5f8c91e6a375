import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { hasInvisible } from "../../text/invisible";
import { spellOut } from "../../text/spans";
import { ApprovalFrame } from "./ApprovalFrame";
import { type Props, Subject } from "./Approvals";
import { ConfinementTag } from "./ConfinementTag";

/** The agent wants to type into a job, or into a terminal that it was lent. */
export function InputApproval({ request, body: { target, running, text, confinement } }: Props<"input">) {
  // A last line break cannot be seen, and it decides whether a shell runs the line. So it is said in words.
  const typed = text.replace(/[\r\n]$/, "");
  return (
    <ApprovalFrame
      request={request}
      title={t.requests.input(spellOut(target))}
      facts={<ConfinementTag confinement={confinement} />}
      invisible={hasInvisible(typed + (running ?? ""))}
    >
      {typed !== "" && <Subject label={t.requests.inputText} text={typed} />}
      <p className="request-description">{typed === text ? t.requests.inputNoEnter : t.requests.inputEnter}</p>
      {running && (
        <Scroller className="request-description request-origin" label={t.requests.inputRunningLabel}>
          {t.requests.inputRunning}{" "}
          <code>
            <ShownText text={running} />
          </code>
        </Scroller>
      )}
    </ApprovalFrame>
  );
}
