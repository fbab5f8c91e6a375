import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { call } from "../../bridge/call";
import { toApiError } from "../../bridge/errors";
import { Button } from "../../components/Button";
import { GrowingTextarea } from "../../components/GrowingTextarea";
import { isComposing, isEnter } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import type { ApiError, QueuedMessage, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { addToDraft } from "../../state/drafts";
import { focusComposer } from "../../state/focus";
import { showToast } from "../../state/toasts";
import { asTyped } from "../../text/intent";
import { restoreSpans, spellOut } from "../../text/spans";

interface Props {
  thread: ThreadId;
  message: QueuedMessage;
  onEnd: () => void;
}

/** An edit that can no longer reach the queue goes to the composer, also when the entry vanishes under it. */
export function QueueEditor({ thread, message: { id, kind, delivery, text: queued }, onEnd }: Props) {
  const [original] = useState(() => spellOut(queued));
  const [text, setText] = useState(original);
  const [error, setError] = useState<ApiError | null>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  /** The text is being saved, or has been given up. */
  const settled = useRef(false);

  function rescue() {
    addToDraft({ type: "thread", thread }, asTyped(kind, text));
    showToast({ kind: "note", text: t.queue.editMoved });
    focusComposer();
  }

  const removed = useEffectEvent(() => {
    if (!settled.current && text !== original && text.trim() !== "") rescue();
  });
  useEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
    return () => removed();
  }, []);

  function cancel() {
    settled.current = true;
    onEnd();
  }

  async function save() {
    if (settled.current) return;
    settled.current = true;
    try {
      if (text !== original)
        await call("edit_queued", { thread, message: id, text: restoreSpans(text), delivery, kind });
      onEnd();
    } catch (thrown) {
      const failure = toApiError(thrown);
      if (failure.code === "stale" || !box.current) {
        onEnd();
        return rescue();
      }
      settled.current = false;
      setError(failure);
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !isComposing(event.nativeEvent)) cancel();
    else if (isEnter(event.nativeEvent) && !event.shiftKey) void save();
    else return;
    event.preventDefault();
  }

  return (
    <li className="queue-editor">
      <GrowingTextarea
        ref={box}
        className={kind === "shell" ? "mono" : ""}
        aria-label={t.queue.field}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <Button look="quiet" onClick={cancel}>
        {t.common.cancel}
      </Button>
      <Button onClick={save}>{t.common.save}</Button>
      {error && <ErrorNotice error={error} />}
    </li>
  );
}
