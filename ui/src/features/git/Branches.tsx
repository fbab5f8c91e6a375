import { ArrowRightLeft, GitBranch, GitCommitHorizontal, GitPullRequestArrow, Trash2 } from "lucide-react";
import { Empty } from "../../components/Empty";
import { MenuItem } from "../../components/MenuItem";
import type { Branch, Place, Shown } from "../../generated/api";
import { t } from "../../messages";
import type { Repository } from "../../state/git";
import { previewGit } from "../../state/gitRuns";
import { ago } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { ActionField } from "./ActionField";
import { GitRow } from "./GitRow";

export function Branches({
  place,
  git,
  onShowLog,
}: {
  place: Place;
  git: Repository;
  onShowLog: (name: Shown) => void;
}) {
  const itemsFor = ({ name, remote }: Branch) => (
    <>
      <MenuItem
        icon={ArrowRightLeft}
        label={t.git.switchTo}
        onSelect={() => previewGit(place, { type: "switchBranch", name })}
      />
      <MenuItem
        icon={GitPullRequestArrow}
        label={t.git.rebaseOnto}
        onSelect={() => previewGit(place, { type: "rebase", onto: name })}
      />
      <MenuItem icon={GitCommitHorizontal} label={t.git.showLog} onSelect={() => onShowLog(name)} />
      {!remote && (
        <MenuItem
          icon={Trash2}
          label={t.git.deleteBranch}
          onSelect={() => previewGit(place, { type: "deleteBranch", name })}
        />
      )}
    </>
  );
  return (
    <>
      {/* A new branch is switched to, which empties the field. */}
      <ActionField
        key={git.branch}
        label={t.git.branchField}
        button={t.git.createBranch}
        required
        onSubmit={(name) => previewGit(place, { type: "createBranch", name })}
      />
      {git.branches.length === 0 ? (
        <Empty icon={GitBranch} title={t.git.noBranches} hint={t.git.noBranchesHint} />
      ) : (
        <ul className="rows" aria-label={t.git.views.branches}>
          {git.branches.map((branch) => {
            const { name, remote, subject, at } = branch;
            const current = !remote && name === git.branch;
            return (
              <GitRow
                key={`${remote}:${name}`}
                title={name}
                facts={`${ago(Date.now() - at)} · ${subject}`}
                tag={
                  (current || remote) && (
                    <span className="tag" data-tone={current ? "accent" : undefined}>
                      {current ? t.git.current : t.git.remote}
                    </span>
                  )
                }
                menu={current ? undefined : { label: t.git.branchActions(spellOut(name)), items: itemsFor(branch) }}
              />
            );
          })}
        </ul>
      )}
    </>
  );
}
