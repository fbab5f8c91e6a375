import { useInfiniteQuery } from "@tanstack/react-query";
import { Cherry, GitCommitHorizontal, SearchCheck } from "lucide-react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { MenuGroup, MenuItem } from "../../components/MenuItem";
import { ErrorNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import type { Branch, CommitId, Place, Shown } from "../../generated/api";
import { t } from "../../messages";
import type { Repository } from "../../state/git";
import { previewGit } from "../../state/gitRuns";
import { useReceipts } from "../../state/receipts";
import { openReview } from "../../state/review";
import { spellOut } from "../../text/spans";
import { commitFacts, GitRow } from "./GitRow";

interface Props {
  place: Place;
  git: Repository;
  /** None for what is checked out. */
  branch: Branch | undefined;
  onBranch: (name: Shown | null) => void;
}

export function Log({ onBranch, ...props }: Props) {
  const { git, branch } = props;
  const options = [
    { value: null, label: t.git.checkedOut },
    ...git.branches.map(({ name }) => ({ value: name, label: name })),
  ];
  return (
    <>
      {git.branches.length > 1 && (
        <Select label={t.git.logOf} options={options} value={branch?.name ?? null} onChange={onBranch} />
      )}
      {git.head || branch ? <Commits {...props} /> : <NoCommits />}
    </>
  );
}

function NoCommits() {
  return <Empty icon={GitCommitHorizontal} title={t.git.noCommits} hint={t.git.noCommitsHint} />;
}

function Commits({ place, git, branch }: Omit<Props, "onBranch">) {
  const { workspace } = place;
  const checkedOut = !branch || branch.name === git.branch;
  const log = useInfiniteQuery({
    // What is known of the branch's tip is in the key, so the log is read again when that moves.
    queryKey: ["gitLog", workspace, branch, git.head?.id],
    queryFn: ({ pageParam }) => call("git_log", { workspace, branch: branch?.name ?? null, skip: pageParam }),
    initialPageParam: 0,
    getNextPageParam: ({ commits, hasMore }, _pages, skipped) => (hasMore ? skipped + commits.length : null),
    gcTime: 0,
  });
  if (!log.data)
    return log.error ? <Failed title={t.git.logFailed} error={log.error} onRetry={log.refetch} /> : <Loading />;
  const commits = log.data.pages.flatMap((page) => page.commits);
  if (commits.length === 0) return <NoCommits />;

  const itemsFor = (commit: CommitId) => (
    <>
      {!checkedOut && (
        <MenuItem
          icon={Cherry}
          label={t.git.cherryPick}
          onSelect={() => previewGit(place, { type: "cherryPick", commit })}
        />
      )}
      <BisectItems place={place} good={commit} />
    </>
  );
  return (
    <>
      <ul className="rows" aria-label={t.git.commits}>
        {commits.map((commit) => (
          <GitRow
            key={commit.id}
            title={commit.subject}
            facts={commitFacts(commit)}
            menu={
              commit.id === git.head?.id
                ? undefined
                : { label: t.git.commitActions(spellOut(commit.subject)), items: itemsFor(commit.id) }
            }
            onOpen={() => openReview({ type: "commit", commit: commit.id })}
          />
        ))}
      </ul>
      {log.error && <ErrorNotice error={log.error} />}
      {log.hasNextPage && (
        <Button aria-disabled={log.isFetching} onClick={() => log.isFetching || log.fetchNextPage()}>
          {t.git.older}
        </Button>
      )}
    </>
  );
}

function BisectItems({ place, good }: { place: Place; good: CommitId }) {
  const checks = useReceipts(place.workspace)?.checks ?? [];
  const obstacle = place.thread ? checks.length === 0 && t.git.bisectNeedsCheck : t.git.bisectNeedsThread;
  if (obstacle)
    return <MenuItem icon={SearchCheck} label={t.git.bisect} hint={obstacle} disabled onSelect={() => {}} />;
  return (
    <MenuGroup heading={t.git.bisectHeading}>
      {checks.map(({ name }) => (
        <MenuItem
          key={name}
          icon={SearchCheck}
          label={t.git.bisectWith(name)}
          onSelect={() => previewGit(place, { type: "bisect", good, check: name })}
        />
      ))}
    </MenuGroup>
  );
}
