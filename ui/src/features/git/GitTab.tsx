import { FolderGit2 } from "lucide-react";
import { useState } from "react";
import { Empty, Failed, Loading } from "../../components/Empty";
import { Segmented } from "../../components/Segmented";
import type { Place, Shown } from "../../generated/api";
import { t } from "../../messages";
import { rewatchGit, useGitState } from "../../state/git";
import { Branches } from "./Branches";
import { Log } from "./Log";
import { RunStatus } from "./RunStatus";
import { Stashes } from "./Stashes";
import { Stopped } from "./Stopped";
import { Sync } from "./Sync";
import "./git.css";

export default function GitTab({ place }: { place: Place }) {
  const git = useGitState(place.workspace);
  const [view, setView] = useState<keyof typeof t.git.views>("log");
  const [logged, setLogged] = useState<Shown | null>(null);
  if (!git) return <Loading />;
  if (git.type === "failed") return <Failed title={t.git.failed} error={git.error} onRetry={rewatchGit} />;
  if (git.type === "noRepository")
    return <Empty icon={FolderGit2} title={t.git.noRepository} hint={t.git.noRepositoryHint} />;

  function showLog(branch: Shown | null) {
    setLogged(branch);
    setView("log");
  }

  return (
    <div className="git">
      <Sync place={place} git={git} />
      <RunStatus workspace={place.workspace} />
      {(git.operation || git.conflicts.length > 0) && <Stopped place={place} git={git} />}
      <Segmented label={t.git.view} options={t.git.views} value={view} onChange={setView} />
      {view === "log" && (
        <Log place={place} git={git} branch={git.branches.find(({ name }) => name === logged)} onBranch={showLog} />
      )}
      {view === "branches" && <Branches place={place} git={git} onShowLog={showLog} />}
      {view === "stashes" && <Stashes place={place} stashes={git.stashes} />}
    </div>
  );
}
