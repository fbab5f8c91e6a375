import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { Comment, LineRange, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { setCommentEdit, useCommentEdits } from "../../state/comments";
import { attempt } from "../../state/toasts";
import { restoreSpans, spellOut } from "../../text/spans";
import { CommentForm } from "./CommentForm";

interface Props {
  thread: ThreadId;
  comment: Comment;
  /** Null if its lines are gone. Without it, the comment names its file. */
  lines?: LineRange | null;
  /** Its lines are not right above it, so it shows them. */
  quoted: boolean;
}

export function CommentView({ thread, comment: { id, path, text, quote }, lines, quoted }: Props) {
  const edited = useCommentEdits((edits) => edits[id]);
  const [wantsFocus, setWantsFocus] = useState(false);
  const { mutate, isPending, error } = useMutation({
    async mutationFn(next: string) {
      await call("edit_comment", { thread, comment: id, text: restoreSpans(next.trim()) });
      setCommentEdit(id, undefined);
    },
  });
  const words = t.review.comments;

  function edit() {
    setCommentEdit(id, spellOut(text));
    setWantsFocus(true);
  }

  if (edited !== undefined) {
    return (
      <CommentForm
        text={edited}
        submitLabel={t.common.save}
        ready={!isPending}
        error={error}
        onFocused={wantsFocus ? () => setWantsFocus(false) : undefined}
        onChange={(next) => setCommentEdit(id, next)}
        onSubmit={() => mutate(edited)}
        onCancel={() => setCommentEdit(id, undefined)}
      />
    );
  }
  return (
    <div className="comment">
      <div className="comment-head dim small">
        <span className="spacer truncate">
          <ShownText text={lines ? words.lines(lines) : lines === null ? words.outdated : path} />
        </span>
        <IconButton icon={Pencil} label={words.edit} onClick={edit} />
        <IconButton
          icon={Trash2}
          label={words.remove}
          onClick={() => attempt("edit_comment", { thread, comment: id, text: null })}
        />
      </div>
      {quoted && (
        <pre className="comment-quote">
          <ShownText text={quote.join("\n")} />
        </pre>
      )}
      <p className="comment-text">
        <ShownText text={text} />
      </p>
    </div>
  );
}
