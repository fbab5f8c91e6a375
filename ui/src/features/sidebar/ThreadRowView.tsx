import { Ellipsis, GitBranch, SquareTerminal } from "lucide-react";
import { type MouseEvent, memo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { lazy } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import { useNow } from "../../components/useNow";
import type { ThreadId, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { describeWork } from "../../state/activity";
import { openThread } from "../../state/navigation";
import { usePending } from "../../state/pending";
import { ago, elapsed } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { RenameField } from "./RenameField";
import type { Select } from "./useSelection";

const ThreadMenuItems = lazy(() => import("./ThreadMenuItems"));

interface Props {
  row: ThreadRow;
  open: boolean;
  tabStop: boolean;
  selected: boolean;
  onFocus: (thread: ThreadId) => void;
  onSelect: Select;
}

export const ThreadRowView = memo(function ThreadRowView({ row, open, tabStop, selected, onFocus, onSelect }: Props) {
  const [renaming, setRenaming] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLButtonElement>(null);
  const moving = usePending("archive", row.id);
  const title = spellOut(row.title);

  function onClick({ shiftKey, ctrlKey, metaKey }: MouseEvent) {
    const how = shiftKey ? "range" : ctrlKey || metaKey ? "toggle" : "none";
    onSelect(row.id, how);
    if (how === "none") openThread(row);
  }

  function endRenaming(byKey: boolean) {
    flushSync(() => setRenaming(false));
    if (byKey) button.current?.focus();
  }

  return (
    <div className="thread-row" data-open={open} data-selected={selected} aria-busy={moving}>
      <button
        ref={button}
        type="button"
        className="thread-row-open"
        aria-current={open}
        title={title}
        tabIndex={tabStop ? 0 : -1}
        data-entry={tabStop}
        onClick={onClick}
        onDoubleClick={() => setRenaming(true)}
        onContextMenu={(event) => {
          event.preventDefault();
          menu.current?.click();
        }}
        onFocus={() => onFocus(row.id)}
        onKeyDown={({ key }) => key === "F2" && setRenaming(true)}
      >
        <span className="unseen">{selected ? t.sidebar.selectedPrefix : t.sidebar.rowPrefix}</span>
        <StateIcon state={moving ? "working" : row.state} />
        <span className="thread-row-title truncate">
          <ShownText text={row.title} />
        </span>{" "}
        {moving ? (
          <span className="thread-row-activity">{row.archived ? t.sidebar.restoring : t.sidebar.archiving}</span>
        ) : (
          <ActivityLine row={row} />
        )}
      </button>
      {renaming && <RenameField thread={row.id} title={title} onEnd={endRenaming} />}
      <Menu
        ref={menu}
        label={t.sidebar.threadActions(title)}
        className="icon-button row-action"
        tabIndex={tabStop ? 0 : -1}
        items={<ThreadMenuItems row={row} onRename={() => setRenaming(true)} />}
      >
        <Ellipsis />
      </Menu>
    </div>
  );
});

function ActivityLine({ row }: { row: ThreadRow }) {
  const working = row.state === "working";
  const now = useNow(working ? 1000 : null);
  return (
    <span className="thread-row-activity">
      <span className="truncate">
        <ShownText text={describeWork(row)} />
      </span>
      {row.state !== "needsInput" && (
        <time> · {working ? elapsed(now - row.runStartedAt) : ago(now - row.updatedAt)}</time>
      )}
      {row.jobs > 0 && (
        <span
          className="thread-row-jobs"
          role="img"
          aria-label={t.jobs.running(row.jobs)}
          title={t.jobs.running(row.jobs)}
        >
          <SquareTerminal />
          {row.jobs}
        </span>
      )}
      {row.branch && (
        <span className="thread-row-branch" title={t.sidebar.onBranch(spellOut(row.branch))}>
          <GitBranch />
          <span className="truncate">
            <ShownText text={row.branch.replace(/^treadle\//, "")} />
          </span>
        </span>
      )}
    </span>
  );
}
