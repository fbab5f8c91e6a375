import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import type { ItemBody } from "../../generated/api";
import { t } from "../../messages";
import { openReview } from "../../state/review";
import { shortHash } from "../../text/commits";

export function Bisected({ result: { check, commit, problem } }: { result: Extract<ItemBody, { type: "bisected" }> }) {
  if (!commit) return <Notice tone="warning" text={t.transcript.bisectFailed(check)} hint={problem} />;
  return (
    <Notice
      tone="note"
      text={t.transcript.bisected(check, shortHash(commit.id))}
      hint={`${commit.subject} · ${commit.author}`}
    >
      <Button onClick={() => openReview({ type: "commit", commit: commit.id })}>{t.transcript.showCommit}</Button>
    </Notice>
  );
}
