import { CircleCheck, FolderGit2 } from "lucide-react";
import { Empty, Failed, Loading } from "../../components/Empty";
import type { OfReview, Place, Review } from "../../generated/api";
import { t } from "../../messages";
import { useChanges, watchAgain } from "../../state/review";
import { isHistory, reviewKey } from "../../state/reviewScope";
import { CommentBar } from "./CommentBar";
import { CommitBox } from "./CommitBox";
import { CommitResult } from "./CommitResult";
import { FileList } from "./FileList";
import { ReviewToolbar } from "./ReviewToolbar";
import "./review.css";
import "./diff.css";

export function ReviewTab({ place }: { place: Place }) {
  const [of, review] = useChanges(place);
  const changes = review?.type === "changes" ? review : undefined;
  const { type } = of.scope;
  const omitted = type === "uncommitted" ? t.review.omittedFiles : t.review.omittedHere;
  return (
    <>
      <ReviewToolbar of={of} changes={changes} />
      <Body of={of} review={review} />
      <div className="review-foot">
        {changes && changes.omittedFiles > 0 && <p className="dim small">{omitted(changes.omittedFiles)}</p>}
        {changes && changes.comments.length > 0 && place.thread && (
          <CommentBar key={place.thread} thread={place.thread} comments={changes.comments} />
        )}
        {!isHistory(of.scope) && <CommitResult workspace={place.workspace} />}
        {changes?.inRepository && (type === "uncommitted" || type === "staged") && (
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
