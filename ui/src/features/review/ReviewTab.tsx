import { CircleCheck, FolderGit2 } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { lazy, Suspense } from "../../components/lazy";
import { ErrorNotice } from "../../components/Notice";
import type { Finding, OfReview, Place, Review } from "../../generated/api";
import { t } from "../../messages";
import { useLatest } from "../../state/latest";
import { useChanges, watchAgain } from "../../state/review";
import { isHistory, reviewKey } from "../../state/reviewScope";
import { CommentBar } from "./CommentBar";
import { CommitBox } from "./CommitBox";
import { CommitResult } from "./CommitResult";
import { FileList } from "./FileList";
import { FindingsInDiff, NO_FINDINGS } from "./findings/inDiff";
import { ReviewToolbar } from "./ReviewToolbar";
import "./review.css";
import "./diff.css";

const FindingList = lazy(() => import("./findings/FindingList"));

export function ReviewTab({ place }: { place: Place }) {
  const [of, review] = useChanges(place);
  const changes = review?.type === "changes" ? review : undefined;
  const { type } = of.scope;
  const omitted = type === "uncommitted" ? t.review.omittedFiles : t.review.omittedHere;
  const { thread } = place;
  const watched = useLatest("watch_findings", thread === null ? null : { thread });
  const findings = watched.update ?? NO_FINDINGS;
  // A finding's lines are those of the file as it is now.
  const inDiff = isHistory(of.scope) || type === "staged" ? NO_FINDINGS : findings;
  const isInline = ({ file, lines }: Finding) => lines !== null && changes?.files.some(({ id }) => id === file);
  return (
    <>
      <ReviewToolbar of={of} changes={changes} />
      <FindingsInDiff value={inDiff}>
        <Body of={of} review={review} />
      </FindingsInDiff>
      <div className="review-foot">
        {changes && changes.omittedFiles > 0 && <p className="dim small">{omitted(changes.omittedFiles)}</p>}
        {watched.error && (
          <ErrorNotice error={watched.error}>
            <Button onClick={watched.retry}>{t.common.tryAgain}</Button>
          </ErrorNotice>
        )}
        {thread && review && findings.length > 0 && (
          <Suspense>
            <FindingList key={thread} thread={thread} findings={findings} alone={!inDiff.some(isInline)} />
          </Suspense>
        )}
        {changes && changes.comments.length > 0 && place.thread && (
          <CommentBar key={place.thread} thread={place.thread} comments={changes.comments} />
        )}
        {!isHistory(of.scope) && <CommitResult workspace={place.workspace} />}
        {changes?.inRepository && !isRemote() && (type === "uncommitted" || type === "staged") && (
          <CommitBox place={of.place} changes={changes} staged={type === "staged"} />
        )}
      </div>
    </>
  );
}

function Body({ of, review }: { of: OfReview; review: Review | null }) {
  if (!review) return <Loading />;
  if (review.type === "noRepository") {
    return <Empty icon={FolderGit2} title={t.review.noRepository} hint={t.review.noRepositoryHint} />;
  }
  if (review.type === "failed") {
    return <Failed title={t.review.failed} error={review.error} onRetry={() => watchAgain(of)} />;
  }
  if (review.files.length > 0) return <FileList key={reviewKey(of)} of={of} changes={review} />;
  const [title, hint] = t.review.empty[of.scope.type];
  return <Empty icon={CircleCheck} title={title} hint={hint} />;
}
