import { t } from "../messages";
import { type Conflicts, rivalName } from "../text/conflicts";
import { ErrorNotice } from "./Notice";
import { PopoverPopup } from "./PopoverPopup";
import { positioned } from "./positioned";
import { ShownText } from "./ShownText";
import { TouchedFiles } from "./TouchedFiles";

interface Props {
  worktree: Conflicts;
  anchor: HTMLElement;
  onClose: () => void;
}

export default function ConflictsPopover({ worktree: { conflicts, target, error }, anchor, onClose }: Props) {
  return (
    <PopoverPopup label={t.merging.conflicts.title} className="conflicts-popover" anchor={anchor} onClose={onClose}>
      {error && <ErrorNotice error={error} />}
      {positioned(conflicts).map(([position, conflict]) => (
        <div key={position}>
          <h2>
            <ShownText text={t.merging.conflicts.with(rivalName(conflict.with, target))} />
          </h2>
          <TouchedFiles files={conflict.files.map((path) => ({ path, change: "conflicted" }))} more={0} />
        </div>
      ))}
      {conflicts.length > 0 && <p className="dim small">{t.merging.conflicts.hint}</p>}
    </PopoverPopup>
  );
}
