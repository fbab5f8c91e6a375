import {
  Bookmark,
  Ellipsis,
  FileDiff,
  Flag,
  GitBranch,
  GitCompare,
  GitFork,
  History,
  type LucideIcon,
  Pencil,
  SquareTerminal,
  Undo2,
  UserPen,
} from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button, IconButton } from "../../components/Button";
import { CheckIcon } from "../../components/CheckIcon";
import { Link } from "../../components/Link";
import { Menu } from "../../components/Menu";
import { MenuItem } from "../../components/MenuItem";
import { ShownText } from "../../components/ShownText";
import { TouchedFiles } from "../../components/TouchedFiles";
import type { Checkpoint, CheckpointId, CheckpointKind, Place, ThreadId, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import { useGitState } from "../../state/git";
import { usePending } from "../../state/pending";
import { openReview } from "../../state/review";
import { previewUndo } from "../../state/rewind";
import { forkIntoWorktree } from "../../state/threadActions";
import { useSoughtCheckpoint } from "../../state/timeline";
import { ago } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { nameOf } from "./groups";

const ICONS: Record<CheckpointKind, LucideIcon> = {
  start: Flag,
  outside: UserPen,
  edit: Pencil,
  command: SquareTerminal,
  saved: Bookmark,
  rewind: History,
  revert: Undo2,
  git: GitBranch,
};

/** The others mark a moment, or hold changes that are not the thread's to take back. */
const CAN_TAKE_BACK: CheckpointKind[] = ["edit", "command", "revert", "git"];
const FILES_AT_FIRST = 3;

interface Props {
  place: Place;
  checkpoint: Checkpoint;
  now: number;
  /** Set while the user chooses the second of two checkpoints. */
  comparedWith: CheckpointId | undefined;
  onCompare: () => void;
}

export function CheckpointRow(props: Props) {
  const { checkpoint, now, comparedWith } = props;
  const { id, at, kind, subject, files, moreFiles, checks, expired } = checkpoint;
  const [allFiles, setAllFiles] = useState(false);
  const shown = allFiles ? files : files.slice(0, FILES_AT_FIRST);
  const Icon = ICONS[kind];
  const row = useRef<HTMLLIElement>(null);
  const sought = useSoughtCheckpoint((wanted) => wanted.id === id);
  const [found, setFound] = useState(false);
  useEffect(() => {
    if (!sought) return;
    row.current?.scrollIntoView({ block: "center" });
    setFound(true);
    useSoughtCheckpoint.setState({ id: null });
  }, [sought]);
  return (
    <li
      ref={row}
      className="checkpoint"
      aria-current={found || undefined}
      data-chosen={comparedWith === id}
      data-expired={expired}
    >
      <div className="checkpoint-head">
        <Icon />
        <span className="checkpoint-kind">{t.timeline.kind[kind]}</span>
        <span className={`spacer truncate ${kind === "command" ? "mono" : ""}`} title={spellOut(subject ?? "")}>
          <ShownText text={subject ?? ""} />
        </span>
        {checks && <CheckIcon status={checks} label={t.receipts.summary[checks]} />}
        <time className="dim small" dateTime={new Date(at).toISOString()} title={t.ledger.exactly(at)}>
          {ago(now - at)}
        </time>
        <Actions {...props} />
      </div>
      {files.length > 0 && <TouchedFiles files={shown} more={shown.length === files.length ? moreFiles : 0} />}
      {shown.length < files.length && (
        <Link className="dim small" onOpen={() => setAllFiles(true)}>
          {t.touched.more(files.length - shown.length + moreFiles)}
        </Link>
      )}
    </li>
  );
}

function Actions({ place, checkpoint, comparedWith, onCompare }: Props) {
  const { id, kind, files, expired } = checkpoint;
  const subject = nameOf(checkpoint);
  const name = spellOut(subject);
  const changed = files.length > 0;
  const forking = usePending("fork", id);

  if (expired) {
    return (
      <span className="tag" title={t.timeline.expiredHint}>
        {t.timeline.expired}
      </span>
    );
  }
  if (forking) {
    return (
      <span className="tag" role="status">
        {t.timeline.forking}
      </span>
    );
  }
  if (comparedWith === id) return null;
  if (comparedWith) {
    return (
      <Button aria-label={t.timeline.compareWith(name)} onClick={onCompare}>
        {t.timeline.compare}
      </Button>
    );
  }

  const items = (
    <>
      <MenuItem icon={GitCompare} label={t.timeline.startComparing} onSelect={onCompare} />
      {place.thread && <ForkItem workspace={place.workspace} thread={place.thread} checkpoint={id} />}
      {changed && CAN_TAKE_BACK.includes(kind) && (
        <MenuItem
          icon={Undo2}
          label={t.timeline.takeBack}
          hint={t.timeline.takeBackHint}
          onSelect={() => previewUndo(place, id, subject)}
        />
      )}
    </>
  );
  const target = { type: "checkpoint", checkpoint: id } as const;
  return (
    <div className="checkpoint-actions">
      {kind === "rewind" && (
        <IconButton icon={Undo2} label={t.timeline.undoRewind} onClick={() => previewUndo(place, id, subject, true)} />
      )}
      {changed && (
        <IconButton
          icon={FileDiff}
          label={t.timeline.changesOf(name)}
          onClick={() => openReview({ type: "checkpoints", from: null, to: id })}
        />
      )}
      <IconButton
        icon={History}
        label={t.timeline.rewindTo(name)}
        onClick={() => openDialog({ type: "rewind", place, target, subject, conversation: true })}
      />
      <Menu label={t.timeline.actions(name)} className="icon-button" items={items}>
        <Ellipsis />
      </Menu>
    </div>
  );
}

function ForkItem({
  workspace,
  thread,
  checkpoint,
}: {
  workspace: WorkspaceId;
  thread: ThreadId;
  checkpoint: CheckpointId;
}) {
  if (useGitState(workspace)?.type === "noRepository") return null;
  return (
    <MenuItem
      icon={GitFork}
      label={t.timeline.fork}
      hint={t.timeline.forkHint}
      onSelect={() => forkIntoWorktree(thread, checkpoint)}
    />
  );
}
