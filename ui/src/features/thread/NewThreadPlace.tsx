import { useQuery } from "@tanstack/react-query";
import { ChevronDown, Folder, GitBranch } from "lucide-react";
import { useEffect } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { lazy } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { NewWorktree, Project, ProjectId, WorktreeBases } from "../../generated/api";
import { t } from "../../messages";
import { useGitState } from "../../state/git";
import { usePreferences } from "../../state/preferences";
import { basesQuery, useNextWorktree, worktreeFor } from "../../state/worktrees";
import { spellOut } from "../../text/spans";

const PlaceItems = lazy(() => import("./PlaceItems"));
const BaseItems = lazy(() => import("./BaseItems"));

/** Where the next new thread works: in the project's checkout, or in a worktree of its own. */
export function NewThreadPlace({ project }: { project: Project }) {
  const words = t.worktrees;
  const git = useGitState(project.workspace);
  const wanted = usePreferences((preferences) => preferences.newWorktree);
  const wish = useNextWorktree();
  // A remote client cannot watch Git, so it asks for the bases at once.
  const known = git !== null || isRemote();
  const enabled = wanted && known;
  const { data: bases, error, refetch } = useQuery({ ...basesQuery(project.id), enabled });

  // No stream carries the bases, so they are read again when Git or an editor may have changed them.
  useEffect(() => {
    if (!wanted || !(git || isRemote())) return undefined;
    const reread = () => void refetch({ cancelRefetch: false });
    reread();
    window.addEventListener("focus", reread);
    return () => window.removeEventListener("focus", reread);
  }, [wanted, git, refetch]);

  if (git?.type === "noRepository") return null;
  const worktree = wanted && bases ? worktreeFor(project.id, wish, bases) : undefined;
  const place = wanted && worktree !== null ? "worktree" : "checkout";
  return (
    <>
      {wanted && error && (
        <ErrorNotice error={error}>
          <Button onClick={() => refetch()}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
      <div className="new-thread-place">
        <Menu label={t.common.choice(words.place, words.places[place])} side="top" items={<PlaceItems place={place} />}>
          {place === "worktree" ? <GitBranch /> : <Folder />}
          {words.places[place]}
          <ChevronDown />
        </Menu>
        {worktree === null && <span className="dim">{words.noBranches}</span>}
        {wanted && !bases && !error && <span className="dim">{words.readingBranches}</span>}
        {worktree && bases && <Base project={project.id} bases={bases} worktree={worktree} />}
      </div>
    </>
  );
}

function Base({ project, bases, worktree }: { project: ProjectId; bases: WorktreeBases; worktree: NewWorktree }) {
  const words = t.worktrees;
  const base = worktree.base ?? "";
  const elsewhere = base !== bases.current;
  return (
    <>
      <span className="dim">{words.from}</span>
      <Menu
        label={t.common.choice(words.base, spellOut(base))}
        side="top"
        items={<BaseItems project={project} bases={bases} base={base} />}
      >
        <span className="mono truncate">
          <ShownText text={base} />
        </span>
        <ChevronDown />
      </Menu>
      {bases.changedFiles > 0 && (
        <label className="beside dim" title={elsewhere ? words.onlyOnCurrent : undefined}>
          <input
            type="checkbox"
            checked={worktree.withChanges}
            disabled={elsewhere}
            onChange={({ target }) => useNextWorktree.setState({ withChanges: target.checked })}
          />
          {words.withChanges(bases.changedFiles)}
        </label>
      )}
    </>
  );
}
