import type { ChangedFile, Share } from "../../generated/api";
import { t } from "../../messages";

export function testFlag({ change }: ChangedFile): string {
  return change === "deleted" ? t.review.testDeleted : t.review.testChanged;
}

export function FileTags({ file }: { file: ChangedFile }) {
  const { change, test, lockFile, mixed } = file;
  return (
    <>
      {change !== "modified" && !(test && change === "deleted") && (
        <span className="tag" data-tone={change === "conflicted" ? "warning" : undefined}>
          {t.review.change[change]}
        </span>
      )}
      {test && (
        <span className="tag" data-tone={change === "deleted" ? "danger" : "warning"}>
          {testFlag(file)}
        </span>
      )}
      {mixed && (
        <span className="tag" data-tone="warning" title={t.review.mixedHint}>
          {t.review.mixed}
        </span>
      )}
      {lockFile && <span className="tag">{t.review.lockFile}</span>}
    </>
  );
}

export function ShareTags({ of }: { of: { staged: Share | null; kept: Share | null } }) {
  return (["staged", "kept"] as const).map((kind) => {
    const share = of[kind];
    return (
      (share === "all" || share === "part") && (
        <span key={kind} className="tag" data-tone="accent">
          {t.review.share[kind][share]}
        </span>
      )
    );
  });
}
