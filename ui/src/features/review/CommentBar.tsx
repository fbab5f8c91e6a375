import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { ErrorNotice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { TextField } from "../../components/TextField";
import type { Comment, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { restoreSpans } from "../../text/spans";
import { CommentView } from "./CommentView";

const notes = new Map<ThreadId, string>();

/** All of the thread's comments, also those on files outside the scope. Key it by the thread. */
export function CommentBar({ thread, comments }: { thread: ThreadId; comments: Comment[] }) {
  const [open, setOpen] = useState(false);
  const [note = "", setNote] = useRemembered(notes, thread);
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      await call("send_comments", { thread, text: restoreSpans(note.trim()) });
      setNote("");
    },
  });
  const send = () => isPending || mutate();
  const words = t.review.comments;

  return (
    <>
      {open && (
        <Scroller className="comment-list" label={words.list}>
          {comments.map((comment) => (
            <CommentView key={comment.id} thread={thread} comment={comment} quoted />
          ))}
        </Scroller>
      )}
      {error && <ErrorNotice error={error} />}
      <div className="comment-bar">
        <span className="comment-fold" title={words.list}>
          <Fold label={words.list} open={open} onChange={setOpen} />
        </span>
        <TextField
          label={words.note}
          placeholder={words.notePlaceholder}
          value={note}
          onChange={setNote}
          onEnter={send}
        />
        <Button look="primary" disabled={isPending} onClick={send}>
          {words.send(comments.length)}
        </Button>
      </div>
    </>
  );
}
