import { MessageSquarePlus, SquareArrowOutUpRight } from "lucide-react";
import type { KeyboardEvent } from "react";
import { isRemote } from "../../bridge/transport";
import { Button, IconButton } from "../../components/Button";
import { HunkBody, type HunkBodyProps } from "../../components/code/HunkBody";
import { ShownText } from "../../components/ShownText";
import type { ChangedFile, Hunk, HunkFacts, LineRange, ReviewAction } from "../../generated/api";
import { t } from "../../messages";
import { MOST_COMMENTED_LINES, pickLines } from "../../state/comments";
import { openInEditor } from "../../state/files";
import type { LoadedDiff } from "../../state/review";
import { actionsFor, actOn } from "../../state/reviewActions";
import { useHasGit } from "../../state/reviewScope";
import { ShareTags } from "./FileTags";
import { KEYS, keyAction } from "./keys";
import { StepLinks } from "./StepLinks";

interface Props extends HunkBodyProps {
  file: ChangedFile;
  loaded: LoadedDiff;
  facts: HunkFacts | undefined;
}

export function ReviewHunk({ file, loaded, facts, ...body }: Props) {
  const { hunk } = body;
  const { review, ignoreWhitespace } = loaded.source;
  const { workspace, thread } = review.place;
  const hasGit = useHasGit(workspace);
  const actions = facts ? actionsFor(review.scope, hasGit, facts) : [];
  const exists = file.change !== "deleted";
  const firstChange =
    hunk.newStart +
    Math.max(
      0,
      hunk.lines.findIndex(({ kind }) => kind !== "context"),
    );

  function act(action: ReviewAction) {
    if (facts?.id)
      void actOn(review, action, { type: "hunk", file: file.id, hunk: facts.id, ignoreWhitespace }, file.path);
  }
  const comment = () => pickLines(loaded, changedLines(hunk));
  const edit = () => openInEditor(workspace, file.path, firstChange);

  function onKeyDown(event: KeyboardEvent) {
    const pressed = event.shiftKey ? undefined : keyAction(event);
    const action = actions.find((own) => own === pressed);
    if (action) act(action);
    else if (pressed === "comment" && thread) comment();
    else if (pressed === "editor" && exists && !isRemote()) edit();
    else return;
    event.preventDefault();
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: a hunk is no part of a form
    <div
      className="hunk"
      role="group"
      aria-label={t.review.hunk(hunk.newStart)}
      data-hunk
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <div className="hunk-bar">
        <code className="spacer truncate">
          <ShownText text={hunk.heading} />
        </code>
        {thread && facts && facts.steps.length > 0 && <StepLinks thread={thread} steps={facts.steps} />}
        {facts && review.scope.type !== "staged" && <ShareTags of={facts} />}
        {thread && (
          <IconButton icon={MessageSquarePlus} label={t.review.comments.onHunk} keys={KEYS.comment} onClick={comment} />
        )}
        {exists && !isRemote() && (
          <IconButton
            icon={SquareArrowOutUpRight}
            label={t.files.openAtLine(firstChange)}
            keys={KEYS.editor}
            onClick={edit}
          />
        )}
        {facts?.id &&
          actions.map((action) => (
            <Button
              key={action}
              look="quiet"
              data-action={action}
              aria-label={t.review.onHunk(action)}
              title={t.common.withKeys(t.review.onHunk(action), KEYS[action])}
              // The second half of a double click would land on the hunk that has taken this one's place.
              onClick={(event) => event.detail > 1 || act(action)}
            >
              {t.review.action[action]}
            </Button>
          ))}
      </div>
      <HunkBody {...body} />
    </div>
  );
}

/** From the first added line to the last. For a hunk that adds none, the removed ones. */
function changedLines({ lines, oldStart, newStart }: Hunk): LineRange {
  const adds = lines.some(({ kind }) => kind === "added");
  const kinds = lines.map(({ kind }) => kind).filter((kind) => !adds || kind !== "removed");
  const [start, kind] = adds ? ([newStart, "added"] as const) : ([oldStart, "removed"] as const);
  const first = start + kinds.indexOf(kind);
  return {
    side: adds ? "new" : "old",
    first,
    last: Math.min(start + kinds.lastIndexOf(kind), first + MOST_COMMENTED_LINES - 1),
  };
}
