import { CircleCheck, FolderGit2 } from "lucide-react";
import { Empty, Failed, Loading } from "../../components/Empty";
import type { WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { useReview, watchReview } from "../../state/review";
import { CommitBox } from "./CommitBox";
import { CommitResult } from "./CommitResult";
import { FileList } from "./FileList";
import "./review.css";

export function ReviewTabLabel() {
  const count = useReview(({ review }) => (review?.type === "changes" ? review.files.length + review.omittedFiles : 0));
  return (
    <>
      {t.pane.review} {count > 0 && <span className="dim">{t.pane.count(count)}</span>}
    </>
  );
}

export function ReviewTab({ workspace }: { workspace: WorkspaceId }) {
  const review = useReview((current) => current.review);
  if (!review) return <Loading />;
  if (review.type === "noRepository") {
    return <Empty icon={FolderGit2} title={t.review.noRepository} hint={t.review.noRepositoryHint} />;
  }
  if (review.type === "failed") {
    return <Failed title={t.review.failed} error={review.error} onRetry={() => watchReview(workspace)} />;
  }

  const { files, omittedFiles, branch } = review;
  return (
    <>
      {files.length > 0 ? (
        <FileList workspace={workspace} files={files} />
      ) : (
        <Empty icon={CircleCheck} title={t.review.clean} hint={t.review.cleanHint} />
      )}
      <div className="review-foot">
        {omittedFiles > 0 && <p className="dim small">{t.review.omittedFiles(omittedFiles)}</p>}
        <CommitResult workspace={workspace} />
        {files.length > 0 && <CommitBox workspace={workspace} files={files} branch={branch} />}
      </div>
    </>
  );
}
