import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { Switch } from "../../components/Switch";
import type { ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { changeForm } from "./startForm";
import type { useWorktreeChoice } from "./useWorktreeChoice";

interface Props {
  project: ProjectId;
  choice: ReturnType<typeof useWorktreeChoice>;
  required: boolean;
}

export function WorktreeFields({ project, choice: { bases, on, impossible, worktree }, required }: Props) {
  const words = t.agents.start;
  const { branches = [], current = null, changedFiles = 0 } = bases.data ?? {};
  return (
    <div className="dialog-section">
      <div className="beside">
        <Switch
          label={words.worktrees}
          title={required ? words.needsWorktrees : undefined}
          on={on}
          disabled={impossible || required}
          onChange={(worktrees) => changeForm({ worktrees })}
        />
        <span aria-hidden>{words.worktrees}</span>
      </div>
      {impossible && <p className="dim small">{t.worktrees.noBranches}</p>}
      {!on && !required && <p className="start-warning small">{words.shared}</p>}
      {on && bases.isPending && <p className="dim small">{t.worktrees.readingBranches}</p>}
      {on && bases.error && (
        <ErrorNotice error={bases.error}>
          <Button onClick={() => bases.refetch()}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
      {worktree && (
        <div className="beside">
          <span>{t.worktrees.base}</span>
          <Select
            label={t.worktrees.base}
            options={branches.map((branch) => ({ value: branch, label: branch }))}
            value={worktree.base ?? ""}
            onChange={(branch) => changeForm({ base: { project, branch } })}
          />
          <span className="spacer dim small">{words.baseHint}</span>
        </div>
      )}
      {worktree && changedFiles > 0 && (
        <>
          <label className="beside">
            <input
              type="checkbox"
              checked={worktree.withChanges}
              disabled={worktree.base !== current}
              onChange={(event) => changeForm({ withChanges: event.target.checked })}
            />
            {t.worktrees.withChanges(changedFiles)}
          </label>
          {worktree.base !== current && <p className="dim small">{t.worktrees.onlyOnCurrent}</p>}
        </>
      )}
    </div>
  );
}
