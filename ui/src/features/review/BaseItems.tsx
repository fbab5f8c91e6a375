import { MenuItem } from "../../components/MenuItem";
import type { OfReview } from "../../generated/api";
import { t } from "../../messages";
import { useGitState } from "../../state/git";
import { chooseScope } from "../../state/reviewScope";

export default function BaseItems({ of: { place, scope } }: { of: OfReview }) {
  const git = useGitState(place.workspace);
  const names =
    git?.type === "repository" ? git.branches.map(({ name }) => name).filter((name) => name !== git.branch) : [];
  return [null, ...names].map((base) => (
    <MenuItem
      key={base ?? ""}
      label={base ?? t.review.defaultBase}
      checked={scope.type === "branch" && scope.base === base}
      onSelect={() => chooseScope({ type: "branch", base })}
    />
  ));
}
