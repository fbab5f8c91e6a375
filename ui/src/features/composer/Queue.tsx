import { ArrowDown, ArrowUp, CornerDownRight, Image, ListEnd, Pencil, X } from "lucide-react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button, IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { QueuedMessage, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { focusComposer } from "../../state/focus";
import { attempt } from "../../state/toasts";
import { asTyped } from "../../text/intent";
import { spellOut } from "../../text/spans";
import { QueueEditor } from "./QueueEditor";

const PREVIEW_CHARACTERS = 400;

export function Queue({ thread, queue, running }: { thread: ThreadId; queue: QueuedMessage[]; running: boolean }) {
  function move(from: number, step: 1 | -1) {
    const message = queue[from]?.id;
    const before = queue[step < 0 ? from - 1 : from + 2]?.id ?? null;
    if (message && queue[from + step]) void attempt("move_queued", { thread, message, before });
  }

  return (
    <div className="queue">
      {!running && (
        <div className="queue-waiting">
          <span className="spacer truncate">{t.queue.waiting(queue.length)}</span>
          <Button onClick={() => attempt("resume_thread", { thread })}>{t.queue.sendNow}</Button>
        </div>
      )}
      <ul aria-label={t.queue.label}>
        {queue.map((message, at) => (
          <Entry
            key={message.id}
            thread={thread}
            message={message}
            first={at === 0}
            last={at === queue.length - 1}
            onMove={(step) => move(at, step)}
          />
        ))}
      </ul>
    </div>
  );
}

interface EntryProps {
  thread: ThreadId;
  message: QueuedMessage;
  first: boolean;
  last: boolean;
  onMove: (step: 1 | -1) => void;
}

function Entry({ thread, message, first, last, onMove }: EntryProps) {
  const { id, kind, delivery, text, images } = message;
  const [editing, setEditing] = useState(false);
  const editButton = useRef<HTMLButtonElement>(null);
  const typeable = kind !== "bisect" && kind !== "launch" && kind !== "feedback";
  const preview = asTyped(kind, text.slice(0, PREVIEW_CHARACTERS));
  const other = delivery === "steer" ? "afterRun" : "steer";

  function endEditing() {
    flushSync(() => setEditing(false));
    editButton.current?.focus();
  }

  function remove() {
    focusComposer();
    void attempt("unqueue_message", { thread, message: id });
  }

  if (editing) return <QueueEditor thread={thread} message={message} onEnd={endEditing} />;
  return (
    <li className="queue-entry">
      <button
        type="button"
        className="tag"
        data-delivery={delivery}
        aria-label={t.queue.switchFrom[delivery]}
        title={t.queue.switchFrom[delivery]}
        onClick={() => attempt("edit_queued", { thread, message: id, text, delivery: other, kind })}
      >
        {delivery === "steer" ? <CornerDownRight /> : <ListEnd />}
        {t.queue.delivery[delivery]}
      </button>
      <span className={`spacer truncate ${kind === "prompt" || !typeable ? "" : "mono"}`} title={spellOut(preview)}>
        <ShownText text={preview} />
      </span>
      {images.length > 0 && (
        <span
          className="tag"
          role="img"
          aria-label={t.images.count(images.length)}
          title={t.images.count(images.length)}
        >
          <Image />
          {images.length}
        </span>
      )}
      {!(first && last) && (
        <>
          <IconButton icon={ArrowUp} label={t.queue.up} aria-disabled={first} onClick={() => onMove(-1)} />
          <IconButton icon={ArrowDown} label={t.queue.down} aria-disabled={last} onClick={() => onMove(1)} />
        </>
      )}
      {typeable && <IconButton ref={editButton} icon={Pencil} label={t.queue.edit} onClick={() => setEditing(true)} />}
      <IconButton icon={X} label={t.queue.remove} onClick={remove} />
    </li>
  );
}
