import { useMutation } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { t } from "../../messages";
import { type CommentDraft, changeCommentDraft, dropCommentDraft, MOST_COMMENTED_LINES } from "../../state/comments";
import type { LoadedDiff } from "../../state/review";
import { restoreSpans } from "../../text/spans";
import { CommentForm } from "./CommentForm";

export function NewComment({ loaded: { source, version }, draft }: { loaded: LoadedDiff; draft: CommentDraft }) {
  const { lines } = draft;
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      const text = restoreSpans(draft.text.trim());
      await call("add_comment", { review: source.review, file: { id: source.file, version }, lines, text });
      dropCommentDraft(source);
    },
  });
  const words = t.review.comments;
  const valid = lines.first >= 1 && lines.last >= lines.first && lines.last - lines.first < MOST_COMMENTED_LINES;
  const changed = draft.version !== version || error?.code === "stale";
  const warning = valid ? changed && words.fileChanged : words.badRange(MOST_COMMENTED_LINES);

  const lineField = (end: "first" | "last", label: string) => (
    <input
      className="field comment-line"
      inputMode="numeric"
      aria-label={label}
      aria-invalid={!valid}
      value={lines[end] || ""}
      onChange={({ target }) =>
        changeCommentDraft(source, { lines: { ...lines, [end]: Number(target.value.replace(/\D/g, "").slice(0, 8)) } })
      }
    />
  );

  return (
    <CommentForm
      text={draft.text}
      submitLabel={words.add}
      ready={valid && !isPending}
      error={error?.code === "stale" ? null : error}
      onFocused={draft.wantsFocus ? () => changeCommentDraft(source, { wantsFocus: false }) : undefined}
      onChange={(text) => changeCommentDraft(source, { text })}
      onSubmit={() => mutate()}
      onCancel={() => dropCommentDraft(source)}
    >
      {warning && (
        <p className="comment-warning" role="alert">
          {warning}
        </p>
      )}
      <span className="dim">{words.from[lines.side]}</span>
      {lineField("first", words.firstLine)}
      <span className="dim">{words.to}</span>
      {lineField("last", words.lastLine)}
    </CommentForm>
  );
}
