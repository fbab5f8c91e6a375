import { MenuGroup, MenuItem } from "../../components/MenuItem";
import type { OfReview, ReviewScope } from "../../generated/api";
import { t } from "../../messages";
import { chooseScope, THREAD_SCOPES, useHasGit } from "../../state/reviewScope";

const GIT_SCOPES: ReviewScope[] = [{ type: "uncommitted" }, { type: "staged" }, { type: "branch", base: null }];

export default function ScopeItems({ of: { place, scope } }: { of: OfReview }) {
  const hasGit = useHasGit(place.workspace);
  const item = (own: ReviewScope) => (
    <MenuItem
      key={own.type}
      label={t.review.scope[own.type]}
      checked={own.type === scope.type}
      onSelect={() => own.type === scope.type || chooseScope(own)}
    />
  );
  return (
    <>
      {place.thread && (
        <MenuGroup heading={t.review.threadScopes}>{THREAD_SCOPES.map((type) => item({ type }))}</MenuGroup>
      )}
      {hasGit && <MenuGroup heading={t.review.gitScopes}>{GIT_SCOPES.map(item)}</MenuGroup>}
    </>
  );
}
