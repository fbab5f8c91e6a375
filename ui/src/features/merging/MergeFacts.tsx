import { GitMerge } from "lucide-react";
import { Button } from "../../components/Button";
import { DiffStat } from "../../components/code/DiffStat";
import { Empty } from "../../components/Empty";
import { Notice } from "../../components/Notice";
import { positioned } from "../../components/positioned";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { TouchedFiles } from "../../components/TouchedFiles";
import type { MergePreview, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { updateWorktree } from "../../state/merges";

interface Props {
  row: ThreadRow;
  preview: MergePreview;
}

/** What a merge would bring into its target, and what stands in its way. */
export function MergeFacts({ row, preview: { target, changes, files, conflicts, checks } }: Props) {
  const words = t.merging.dialog;

  // The update leaves conflict markers, which are to be resolved and not merged.
  function update() {
    closeDialog();
    void updateWorktree(row);
  }

  if (changes.files === 0)
    return <Empty icon={GitMerge} title={words.nothing} hint={t.merging.nothingToMerge(target)} />;

  return (
    <>
      {conflicts.length > 0 && (
        <div className="dialog-section">
          <Notice tone="warning" text={words.conflicts(conflicts.length, target)} hint={words.conflictsHint}>
            <Button onClick={update}>{t.merging.update.one}</Button>
          </Notice>
          <Scroller className="merge-files" label={words.conflictingFiles}>
            <TouchedFiles files={conflicts.map((path) => ({ path, change: "conflicted" }))} more={0} />
          </Scroller>
        </div>
      )}
      <div className="dialog-section">
        <div className="beside">
          <h3 className="spacer">
            <ShownText text={words.into(target)} />
          </h3>
          <span className="dim small">{words.files(changes.files)}</span>
          <DiffStat added={changes.added} removed={changes.removed} />
        </div>
        <Scroller className="merge-files" label={words.files(changes.files)}>
          <TouchedFiles files={files} more={changes.files - files.length} />
        </Scroller>
      </div>
      <div className="dialog-section">
        <h3>{words.checks}</h3>
        {checks.length > 0 && (
          <ul className="merge-checks" aria-label={words.checks}>
            {positioned(checks).map(([position, name]) => (
              <li key={position} className="tag">
                <ShownText text={name} />
              </li>
            ))}
          </ul>
        )}
        <p className="dim small">
          <ShownText text={checks.length > 0 ? words.checksHint(target) : words.noChecks} />
        </p>
      </div>
    </>
  );
}
