import { X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { QueuedMessage, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { editQueued } from "../../state/sending";
import { attempt } from "../../state/toasts";
import { spellOut } from "../../text/spans";

const PREVIEW_CHARACTERS = 400;

export function Queue({ thread, queue, running }: { thread: ThreadId; queue: QueuedMessage[]; running: boolean }) {
  return (
    <ul className="queue" aria-label={t.composer.queue}>
      {queue.map((message) => (
        <li key={message.id}>
          <span className="tag">{t.composer.queued}</span>
          <span className="spacer truncate" title={spellOut(message.text.slice(0, PREVIEW_CHARACTERS))}>
            <ShownText text={message.text.slice(0, PREVIEW_CHARACTERS)} />
          </span>
          {!running && message === queue[0] && (
            <Button look="quiet" onClick={() => attempt("resume_thread", { thread })}>
              {t.composer.sendNow}
            </Button>
          )}
          <Button look="quiet" onClick={() => editQueued(thread, message)}>
            {t.composer.edit}
          </Button>
          <IconButton
            icon={X}
            label={t.composer.remove}
            onClick={() => attempt("unqueue_message", { thread, message: message.id })}
          />
        </li>
      ))}
    </ul>
  );
}
