import { ArrowUp, Square } from "lucide-react";
import { useLayoutEffect, useMemo, useRef } from "react";
import { Button } from "../../components/Button";
import { GrowingTextarea } from "../../components/GrowingTextarea";
import { isEnter } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { ProjectId, ThreadId, ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { openSettings } from "../../state/dialogs";
import { flushDraft, setDraft, useDraft } from "../../state/drafts";
import { useComposerFocus } from "../../state/focus";
import { isFixedInSettings } from "../../state/models";
import { isRunning } from "../../state/overview";
import type { MessageSlot } from "../../state/sending";
import { keysOf } from "../../state/shortcuts";
import { stopThread } from "../../state/threadActions";
import { cost } from "../../text/quantities";
import { Choices } from "./Choices";
import { Queue } from "./Queue";
import { useSend } from "./useSend";
import "./composer.css";

interface Props {
  project: ProjectId;
  /** Null for a new thread. */
  thread: ThreadId | null;
  /** Null for a new thread, and while a thread loads. */
  status: ThreadStatus | null;
}

export function Composer({ project, thread, status }: Props) {
  const slot = useMemo<MessageSlot>(
    () => (thread ? { type: "thread", thread } : { type: "newThread", project }),
    [project, thread],
  );
  const draft = useDraft(slot);
  const { send, pending, hint, error, clear } = useSend(slot, draft);
  const running = status !== null && isRunning(status.row.state);

  const box = useRef<HTMLTextAreaElement>(null);
  const focusRequests = useComposerFocus((focus) => focus.requests);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new request is the signal
  useLayoutEffect(() => box.current?.focus(), [focusRequests]);

  const placeholder = running ? t.composer.placeholderRunning : t.composer.placeholderIdle;
  return (
    <div className="composer-area">
      <div className="composer">
        <GrowingTextarea
          ref={box}
          aria-label={t.composer.label}
          placeholder={thread ? placeholder : t.composer.placeholderNew}
          value={draft.text}
          onChange={(event) => {
            setDraft(slot, event.target.value);
            clear();
          }}
          onBlur={() => flushDraft(slot)}
          onKeyDown={(event) => {
            if (event.shiftKey || !isEnter(event.nativeEvent)) return;
            event.preventDefault();
            if (!event.repeat) send();
          }}
        />
        {hint && (
          <p className="composer-hint small" role="alert">
            <ShownText text={hint} />
          </p>
        )}
        <div className="composer-bar">
          <Choices thread={thread} status={status} />
          <span className="composer-usage">{status && usage(status)}</span>
          {running && (
            <Button
              title={t.common.withKeys(t.composer.stop, keysOf("stop"))}
              onClick={() => stopThread(status.row.id)}
            >
              <Square className="composer-stop" />
              {t.composer.stop}
            </Button>
          )}
          <Button
            look={draft.text.trim() ? "primary" : "plain"}
            className="composer-send"
            aria-label={t.composer.send}
            disabled={pending}
            onClick={() => {
              box.current?.focus();
              send();
            }}
          >
            <ArrowUp />
            <span>{t.composer.send}</span>
          </Button>
        </div>
      </div>
      {error && (
        <ErrorNotice error={error}>
          {isFixedInSettings(error) && <Button onClick={openSettings}>{t.common.openSettings}</Button>}
        </ErrorNotice>
      )}
      {status && status.queue.length > 0 && <Queue thread={status.row.id} queue={status.queue} running={running} />}
    </div>
  );
}

function usage({ contextPercent, costMicros }: ThreadStatus): string {
  const parts = [
    contextPercent !== null && t.composer.context(contextPercent),
    costMicros !== null && cost(costMicros),
  ];
  return parts.filter(Boolean).join(" · ");
}
