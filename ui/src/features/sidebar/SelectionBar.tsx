import { X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { t } from "../../messages";

interface Props {
  count: number;
  /** The threads are in the archive. */
  archive: boolean;
  onMove: () => void;
  onClear: () => void;
}

export function SelectionBar({ count, archive, onMove, onClear }: Props) {
  return (
    <div className="sidebar-selection">
      <span className="spacer truncate" role="status">
        {t.sidebar.selected(count)}
      </span>
      <Button onClick={onMove}>{archive ? t.sidebar.restore : t.sidebar.archive}</Button>
      <IconButton icon={X} label={t.sidebar.clearSelection} keys={t.shortcuts.escape} onClick={onClear} />
    </div>
  );
}
