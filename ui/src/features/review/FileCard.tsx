import { Ellipsis, Eye } from "lucide-react";
import { type KeyboardEvent, memo, useLayoutEffect, useRef } from "react";
import { isRemote } from "../../bridge/transport";
import { DiffStat } from "../../components/code/DiffStat";
import { Fold } from "../../components/Fold";
import { Link } from "../../components/Link";
import { lazy } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { ChangedFile, Comment, OfReview, ReviewAction } from "../../generated/api";
import { t } from "../../messages";
import { setIncluded } from "../../state/commits";
import { openFile } from "../../state/dialogs";
import { openInEditor } from "../../state/files";
import { usePreferences } from "../../state/preferences";
import { useFileDiff } from "../../state/review";
import { actionsFor, actOn, setViewed } from "../../state/reviewActions";
import { useHasGit } from "../../state/reviewScope";
import { splitPath } from "../../text/paths";
import { spellOut } from "../../text/spans";
import { FileBody } from "./FileBody";
import { FileTags, ShareTags } from "./FileTags";
import { KEYS, keyAction } from "./keys";

const FileMenuItems = lazy(() => import("./FileMenuItems"));

interface Props {
  of: OfReview;
  file: ChangedFile;
  comments: Comment[];
  included: boolean;
  open: boolean;
  /** How many lines of its diff are drawn in the frame in which that arrives. */
  eagerLines: number;
  onFold: (file: ChangedFile, open: boolean) => void;
}

export const FileCard = memo(function FileCard({ of, file, comments, included, open, eagerLines, onFold }: Props) {
  const { workspace } = of.place;
  const ignoreWhitespace = usePreferences((preferences) => preferences.ignoreWhitespace);
  const diff = useFileDiff(of, file, ignoreWhitespace, open);
  const actions = actionsFor(of.scope, useHasGit(workspace), file);
  // An action covers what is on screen, which can be a moment behind the list.
  const version = (open && diff.data?.version) || file.version;
  const act = (action: ReviewAction) => actOn(of, action, { type: "file", file: file.id, version }, file.path);
  const toggleViewed = () => setViewed(of, { id: file.id, version }, !file.viewed);
  const opens = file.change !== "deleted" && !isRemote();

  const card = useRef<HTMLElement>(null);
  const wasOpen = useRef(open);
  // A file that is folded from its middle would otherwise leave the view somewhere in a later one.
  useLayoutEffect(() => {
    if (wasOpen.current && !open && card.current?.matches(":focus-within, :hover"))
      card.current.scrollIntoView({ block: "nearest" });
    wasOpen.current = open;
  }, [open]);

  function onKeyDown(event: KeyboardEvent) {
    const pressed = keyAction(event);
    const action = actions.find((own) => own === pressed);
    if (action && event.shiftKey) void act(action);
    if (pressed !== "viewed") return;
    card.current?.querySelector<HTMLElement>(".file-viewed input")?.focus({ preventScroll: true });
    toggleViewed();
  }

  const path = spellOut(file.path);
  const [folder, name] = splitPath(file.path);
  const title = (
    <>
      <span className="file-folder dim truncate">
        <ShownText text={folder} />
      </span>
      <span className="truncate">
        <ShownText text={name} />
      </span>
    </>
  );
  const menu = (
    <FileMenuItems
      actions={actions}
      onAct={act}
      onEditor={opens ? () => openInEditor(workspace, file.path) : undefined}
    />
  );

  return (
    <article ref={card} className="file" aria-label={path} onKeyDown={onKeyDown}>
      <header>
        {of.scope.type === "uncommitted" && !isRemote() && (
          <input
            type="checkbox"
            aria-label={t.review.include(path)}
            checked={included}
            onChange={(event) => setIncluded(workspace, [file.id], event.target.checked)}
          />
        )}
        {opens ? (
          <Link className="file-path mono" title={t.review.view(path)} onOpen={() => openFile({ path: file.path })}>
            {title}
          </Link>
        ) : (
          <span className="file-path mono">{title}</span>
        )}
        <span className="file-tags">
          <FileTags file={file} />
          {of.scope.type !== "staged" && <ShareTags of={file} />}
        </span>
        <DiffStat added={file.added} removed={file.removed} />
        <label className="file-viewed dim small" title={t.common.withKeys(t.review.viewed, KEYS.viewed)}>
          <input type="checkbox" aria-label={t.review.viewedFile(path)} checked={file.viewed} onChange={toggleViewed} />
          <span>{t.review.viewed}</span>
          <Eye />
        </label>
        {(opens || actions.length > 0) && (
          <Menu label={t.review.actionsFor(path)} className="icon-button" items={menu}>
            <Ellipsis />
          </Menu>
        )}
        <Fold label={t.review.diffOf(path)} open={open} onChange={(next) => onFold(file, next)} />
      </header>
      {open && <FileBody file={file} diff={diff} comments={comments} eagerLines={eagerLines} />}
    </article>
  );
});
