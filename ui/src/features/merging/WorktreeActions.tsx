import { ArrowDownToLine, GitMerge } from "lucide-react";
import { Button } from "../../components/Button";
import { ConflictsButton } from "../../components/ConflictsButton";
import type { ThreadRow, WorktreeStatus } from "../../generated/api";
import { t } from "../../messages";
import { openMergeQueue } from "../../state/agentsView";
import { hasFailed, hasLanded, isUnderWay, openMerge, updateWorktree, wantsUpdate } from "../../state/merges";
import { isRunning } from "../../state/overview";
import { usePending } from "../../state/pending";
import { spellOut } from "../../text/spans";
import { MergeIcon } from "./MergeIcon";
import "./merging.css";

interface Props {
  row: ThreadRow;
  worktree: WorktreeStatus;
}

/** For a thread's header: how its worktree stands against the target, and the way to merge it. */
export function WorktreeActions({ row, worktree }: Props) {
  const { merge } = worktree;
  const landed = hasLanded(worktree);
  if (row.archived) return null;
  return (
    <div className="worktree-actions">
      <ConflictsButton worktree={worktree} brief />
      {wantsUpdate(worktree) && <UpdateOffer row={row} worktree={worktree} />}
      {merge && (merge !== "merged" || landed) && (
        <Button
          look="quiet"
          data-failed={hasFailed(merge)}
          title={t.merging.inQueue(t.merging.state[merge])}
          aria-label={t.merging.inQueue(t.merging.state[merge])}
          onClick={openMergeQueue}
        >
          <MergeIcon state={merge} />
          <span className="truncate" aria-live="polite">
            {t.merging.state[merge]}
          </span>
        </Button>
      )}
      {!landed && !isUnderWay(merge) && <MergeButton row={row} worktree={worktree} />}
    </div>
  );
}

function UpdateOffer({ row, worktree: { behind, target } }: Props) {
  const updating = usePending("update", row.id);
  const label = updating ? t.merging.update.working : t.merging.update.offer(behind);
  return (
    <Button
      look="quiet"
      title={t.merging.update.lacks(behind, spellOut(target))}
      aria-label={label}
      aria-disabled={updating}
      onClick={() => updateWorktree(row)}
    >
      <ArrowDownToLine />
      <span className="truncate">{label}</span>
    </Button>
  );
}

function MergeButton({ row, worktree: { changes, target } }: Props) {
  const nothing = changes?.files === 0 ? t.merging.nothingToMerge(spellOut(target)) : undefined;
  const whyNot = isRunning(row) ? t.merging.mergeBusy : nothing;
  return (
    <Button title={whyNot} aria-label={t.merging.merge} disabled={whyNot !== undefined} onClick={() => openMerge(row)}>
      <GitMerge />
      <span>{t.merging.merge}</span>
    </Button>
  );
}
