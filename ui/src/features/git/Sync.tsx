import { ArrowDown, ArrowUp, Ellipsis, GitBranch, RefreshCw, TriangleAlert } from "lucide-react";
import { Button } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { MenuItem } from "../../components/MenuItem";
import { ShownText } from "../../components/ShownText";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import type { Repository } from "../../state/git";
import { previewGit } from "../../state/gitRuns";
import { shortHash } from "../../text/commits";

/** The branch, how it stands to its upstream, and the ways to close the gap. */
export function Sync({ place, git: { branch, head, upstream, hasRemote } }: { place: Place; git: Repository }) {
  const canPush = branch !== null && head !== null;
  const standing = upstream && t.git.upstream(upstream.name, upstream.ahead, upstream.behind);
  const force = (
    <MenuItem
      icon={TriangleAlert}
      label={t.git.forcePush}
      hint={t.git.forcePushHint}
      disabled={!canPush}
      onSelect={() => previewGit(place, { type: "push", force: true })}
    />
  );
  return (
    <div className="git-sync">
      <div className="git-branch">
        <GitBranch />
        <h2 className="truncate">
          <ShownText text={branch ?? t.git.detached(shortHash(head?.id ?? ""))} />
        </h2>
        <p className="dim small" title={upstream ? t.git.upstreamHint : undefined}>
          <ShownText text={standing ?? (hasRemote ? t.git.noUpstream : t.git.noRemote)} />
        </p>
      </div>
      {hasRemote && (
        <div className="git-buttons">
          <Button onClick={() => previewGit(place, { type: "fetch" })}>
            <RefreshCw />
            {t.git.fetch}
          </Button>
          <Button disabled={!upstream} onClick={() => previewGit(place, { type: "pull" })}>
            <ArrowDown />
            {t.git.pull}
          </Button>
          <Button disabled={!canPush} onClick={() => previewGit(place, { type: "push", force: false })}>
            <ArrowUp />
            {t.git.push}
          </Button>
          <Menu label={t.git.more} title={t.git.more} className="icon-button" items={force}>
            <Ellipsis />
          </Menu>
        </div>
      )}
    </div>
  );
}
