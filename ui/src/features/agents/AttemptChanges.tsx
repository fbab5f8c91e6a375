import { memo, useEffect, useMemo, useState } from "react";
import { subscribe } from "../../bridge/subscribe";
import { LINE_HEIGHT } from "../../components/code/Chunks";
import { Failed, Loading } from "../../components/Empty";
import { Nearby } from "../../components/Nearby";
import type { OfReview, Review, Shown, ThreadId, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { AttemptFile } from "./AttemptFile";

interface Props {
  workspace: WorkspaceId;
  thread: ThreadId;
  target: Shown;
}

const EAGER_FILES = 3;
const LINES_AROUND = 8;

/** All that an attempt has changed against its target, live. */
export const AttemptChanges = memo(function AttemptChanges({ workspace, thread, target }: Props) {
  const words = t.agents.compare;
  const of = useMemo(
    (): OfReview => ({ place: { workspace, thread }, scope: { type: "branch", base: target } }),
    [workspace, thread, target],
  );
  const [review, setReview] = useState<Review | null>(null);
  const [retries, setRetries] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: trying again needs a new watch
  useEffect(() => {
    setReview(null);
    return subscribe("watch_review", of, setReview, (error) => setReview({ type: "failed", error }));
  }, [of, retries]);

  if (!review) return <Loading />;
  if (review.type === "failed")
    return <Failed title={words.diffFailed} error={review.error} onRetry={() => setRetries(retries + 1)} />;
  if (review.type === "noRepository") return <p className="code-note">{words.noWorktree}</p>;
  if (review.files.length === 0) return <p className="code-note">{words.noChanges}</p>;
  return (
    <>
      {review.files.map((file, index) => (
        <Nearby
          key={file.id}
          eager={index < EAGER_FILES}
          estimate={(file.lockFile ? 2 : file.added + file.removed + LINES_AROUND) * LINE_HEIGHT}
        >
          {() => <AttemptFile review={of} file={file} />}
        </Nearby>
      ))}
      {review.omittedFiles > 0 && <p className="code-note">{t.touched.more(review.omittedFiles)}</p>}
    </>
  );
});
