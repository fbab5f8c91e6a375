import { ArrowLeft, ChevronDown, Ellipsis, ScanSearch } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../components/Button";
import { DiffStat } from "../../components/code/DiffStat";
import { lazy, Suspense } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { OfReview, ReviewScope } from "../../generated/api";
import { t } from "../../messages";
import type { Changes } from "../../state/review";
import { isHistory, leaveHistory, useHasGit } from "../../state/reviewScope";
import { spellOut } from "../../text/spans";
import { ReceiptBadge } from "../receipts/ReceiptBadge";

const ScopeItems = lazy(() => import("./ScopeItems"));
const BaseItems = lazy(() => import("./BaseItems"));
const ReviewMenuItems = lazy(() => import("./ReviewMenuItems"));
const DeepReviewItems = lazy(() => import("./findings/DeepReviewItems"));
const RevertAllDialog = lazy(() => import("./RevertAllDialog"));

const SHORT_HASH = 7;

function labelOf(scope: ReviewScope): string {
  if (scope.type === "commit") return t.review.ofCommit(scope.commit.slice(0, SHORT_HASH));
  if (scope.type === "checkpoints") return scope.from ? t.review.betweenCheckpoints : t.review.ofCheckpoint;
  return t.review.scope[scope.type];
}

export function ReviewToolbar({ of, changes }: { of: OfReview; changes: Changes | undefined }) {
  const { place, scope } = of;
  const hasGit = useHasGit(place.workspace);
  /** The list as it was when the question was put, so that a yes covers nothing that came later. */
  const [reverting, setReverting] = useState<{ of: OfReview; changes: Changes }>();
  const total = (side: "added" | "removed") => changes?.files.reduce((sum, file) => sum + file[side], 0) ?? 0;
  const label = labelOf(scope);
  const base = scope.type === "branch" && (scope.base ?? changes?.base ?? t.review.defaultBase);

  return (
    <div className="review-toolbar">
      {isHistory(scope) ? (
        <>
          <IconButton icon={ArrowLeft} label={t.review.back} onClick={leaveHistory} />
          <h2 className="truncate">{label}</h2>
          <span className="tag">{t.files.readOnly}</span>
        </>
      ) : (
        (hasGit || place.thread) && (
          <Menu
            label={t.common.choice(t.review.scopeField, label)}
            look="plain"
            className="select"
            items={<ScopeItems of={of} />}
          >
            <span className="truncate">{label}</span>
            <ChevronDown />
          </Menu>
        )
      )}
      {base && (
        <Menu label={t.common.choice(t.review.base, spellOut(base))} className="select" items={<BaseItems of={of} />}>
          <span className="truncate">
            <ShownText text={t.review.against(base)} />
          </span>
          <ChevronDown />
        </Menu>
      )}
      <DiffStat added={total("added")} removed={total("removed")} />
      <span className="spacer" />
      {!isHistory(scope) && <ReceiptBadge place={place} />}
      {!isHistory(scope) && (
        <Menu
          label={t.findings.deepReview}
          title={t.findings.deepReview}
          className="deep-review"
          items={<DeepReviewItems />}
        >
          <ScanSearch />
          <span>{t.findings.deepReview}</span>
        </Menu>
      )}
      {changes && (
        <Menu
          label={t.review.more}
          title={t.review.more}
          className="icon-button"
          items={<ReviewMenuItems of={of} changes={changes} onRevertAll={() => setReverting({ of, changes })} />}
        >
          <Ellipsis />
        </Menu>
      )}
      <Suspense>{reverting && <RevertAllDialog {...reverting} onClose={() => setReverting(undefined)} />}</Suspense>
    </div>
  );
}
