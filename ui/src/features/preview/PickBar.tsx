import { X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Button, IconButton } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Area, Picked, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { showToast } from "../../state/toasts";
import { restoreSpans, spellOut } from "../../text/spans";

interface Props {
  thread: ThreadId;
  picked: Picked | null;
  area: () => Area | null;
  onEnd: () => void;
}

/** It lies under the frame and has one height, so it is not in the picture and a pick moves nothing. */
export function PickBar({ thread, picked, area, onEnd }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [comment, setComment] = useState("");
  const command = useCommand("comment_on_element");
  const serial = picked?.serial;
  const ready = serial !== undefined && comment.trim() !== "";

  useEffect(() => {
    if (serial !== undefined) field.current?.focus();
  }, [serial]);

  function send() {
    const visible = area();
    if (!ready || !visible || command.isPending) return;
    const onSuccess = () => {
      showToast({ kind: "note", text: t.preview.commentSent });
      onEnd();
    };
    command.mutate({ thread, serial, comment: restoreSpans(comment.trim()), area: visible }, { onSuccess });
  }

  return (
    <div className="pick-bar">
      <div className="beside">
        <p className="spacer truncate" role="status" title={picked ? spellOut(picked.selector) : undefined}>
          {picked ? (
            <code>
              <ShownText text={picked.selector} />
            </code>
          ) : (
            t.preview.pickHint
          )}
        </p>
        <IconButton icon={X} label={t.preview.cancelPick} keys={t.shortcuts.escape} onClick={onEnd} />
      </div>
      <div className="beside">
        <TextField
          ref={field}
          label={t.preview.comment}
          placeholder={t.preview.commentPlaceholder}
          spellCheck
          value={comment}
          onChange={setComment}
          onEnter={send}
        />
        <Button
          look="primary"
          aria-label={t.preview.sendComment}
          disabled={!ready}
          aria-disabled={command.isPending}
          onClick={send}
        >
          {t.preview.send}
        </Button>
      </div>
      {command.error && <ErrorNotice error={command.error} />}
    </div>
  );
}
