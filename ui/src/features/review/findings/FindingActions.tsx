import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { call } from "../../../bridge/call";
import { Button } from "../../../components/Button";
import { ErrorNotice } from "../../../components/Notice";
import { TextField } from "../../../components/TextField";
import type { Finding, FindingState, ThreadId } from "../../../generated/api";
import { t } from "../../../messages";
import { restoreSpans, spellOut } from "../../../text/spans";
import { isOpen } from "./inDiff";

interface Props {
  thread: ThreadId;
  finding: Finding;
  /** Drawn before the buttons. */
  children: ReactNode;
}

/** Only the moves that the finding's state allows. */
export function FindingActions({ thread, finding, children }: Props) {
  const words = t.findings;
  const { id, state, title, isBeingFixed } = finding;
  /** Null unless it is being rejected. */
  const [reason, setReason] = useState<string | null>(null);
  const { mutate, isPending, error } = useMutation({
    async mutationFn(move: FindingState | "fix") {
      if (move === "fix") await call("fix_findings", { thread, findings: [id] });
      else
        await call("judge_finding", { thread, finding: id, state: move, reason: restoreSpans(reason?.trim() ?? "") });
      setReason(null);
    },
  });
  const action = (label: string, run: () => void, look: "plain" | "quiet" = "quiet") => (
    <Button look={look} aria-label={words.on(label, spellOut(title))} disabled={isPending} onClick={run}>
      {label}
    </Button>
  );

  return (
    <>
      {error && <ErrorNotice error={error} />}
      {reason === null ? (
        <div className="finding-actions">
          {children}
          <span className="spacer" />
          {isOpen(finding) && action(words.reject, () => setReason(""))}
          {state === "accepted"
            ? action(words.markFixed, () => mutate("fixed"))
            : action(words.accept, () => mutate("accepted"))}
          {isOpen(finding) && !isBeingFixed && action(words.fix, () => mutate("fix"), "plain")}
        </div>
      ) : (
        <div className="beside">
          <TextField
            autoFocus
            label={words.reason}
            placeholder={words.reasonPlaceholder}
            value={reason}
            onChange={setReason}
            onEnter={() => isPending || mutate("rejected")}
          />
          <Button look="quiet" onClick={() => setReason(null)}>
            {t.common.cancel}
          </Button>
          <Button disabled={isPending} onClick={() => mutate("rejected")}>
            {words.rejectNow}
          </Button>
        </div>
      )}
    </>
  );
}
