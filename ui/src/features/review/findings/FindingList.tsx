import { useState } from "react";
import { Button } from "../../../components/Button";
import { Fold } from "../../../components/Fold";
import { ErrorNotice } from "../../../components/Notice";
import { Scroller } from "../../../components/Scroller";
import type { Finding, ThreadId } from "../../../generated/api";
import { t } from "../../../messages";
import { useCommand } from "../../../state/queries";
import FindingView from "./FindingView";
import { isOpen } from "./inDiff";

interface Props {
  thread: ThreadId;
  findings: Finding[];
  /** No diff shows any of them, so the list starts open. */
  alone: boolean;
}

/** All of the thread's findings, also those in files outside the scope. Key it by the thread. */
export default function FindingList({ thread, findings, alone }: Props) {
  const words = t.findings;
  const [shown = alone, setShown] = useState<boolean>();
  const [closedShown, setClosedShown] = useState(false);
  const { mutate, isPending, error } = useCommand("fix_findings");
  const open = findings.filter(isOpen);
  const closed = findings.filter((finding) => !isOpen(finding));
  const validated = open.filter(({ state, isBeingFixed }) => state === "validated" && !isBeingFixed);
  const draw = (finding: Finding) => <FindingView key={finding.id} thread={thread} finding={finding} quoted />;

  return (
    <>
      <div className="finding-bar">
        <div className="finding-fold spacer">
          <Fold label={words.list} open={shown} onChange={setShown} />
          <h3>{words.title}</h3>
          <span className="dim truncate">{words.open(open.length)}</span>
        </div>
        {validated.length > 0 && (
          <Button disabled={isPending} onClick={() => mutate({ thread, findings: validated.map(({ id }) => id) })}>
            {words.fixAll}
          </Button>
        )}
      </div>
      {error && <ErrorNotice error={error} />}
      {shown && (
        <Scroller className="comment-list finding-list" label={words.list}>
          {open.map(draw)}
          {closed.length > 0 && (
            <div className="finding-fold dim">
              <Fold label={words.closed(closed.length)} open={closedShown} onChange={setClosedShown} />
              {words.closed(closed.length)}
            </div>
          )}
          {closedShown && closed.map(draw)}
        </Scroller>
      )}
    </>
  );
}
