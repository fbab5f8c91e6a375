import { SquareTerminal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { GrowingTextarea } from "../../components/GrowingTextarea";
import { isEnter } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Delivery, Project, ThreadId, ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { flushDraft, useDraft } from "../../state/drafts";
import { fixFor } from "../../state/fixes";
import { useComposerFocus } from "../../state/focus";
import { useDraftImages } from "../../state/images";
import { useModel } from "../../state/models";
import { isRunning } from "../../state/overview";
import type { MessageSlot } from "../../state/sending";
import { actionOf } from "../../state/shortcuts";
import { isShell } from "../../text/intent";
import { AttachButton, Attachments } from "./Attachments";
import { Choices } from "./Choices";
import { Completions } from "./Completions";
import { pasteImages, useImageDrop } from "./imageInput";
import { Queue } from "./Queue";
import { SendButtons } from "./SendButtons";
import { useCompletion } from "./useCompletion";
import { useSend } from "./useSend";
import "./composer.css";

interface Props {
  project: Project;
  /** Null for a new thread. */
  thread: ThreadId | null;
  /** Null for a new thread, and while a thread loads. */
  status: ThreadStatus | null;
  /** What the thread has used. It is drawn beside the buttons. */
  usage: ReactNode;
  /** What confines its commands. It is drawn beside the mode. */
  protection: ReactNode;
}

export function Composer({ project, thread, status, usage, protection }: Props) {
  const slot = useMemo<MessageSlot>(
    () => (thread ? { type: "thread", thread } : { type: "newThread", project: project.id }),
    [project.id, thread],
  );
  const box = useRef<HTMLTextAreaElement>(null);
  const draft = useDraft(slot);
  const { images } = useDraftImages(slot);
  const model = useModel(status);
  const workspace = status?.row.workspace ?? project.workspace;
  const completion = useCompletion(box, slot, draft.text, project.id, workspace, model);
  const { send, pending, hint, error } = useSend(slot, draft);
  const dragging = useImageDrop(slot);
  const fix = error && fixFor(error, model);
  const running = status !== null && isRunning(status.row);
  const shell = isShell(draft.text) && !isRemote();

  const focusRequests = useComposerFocus((focus) => focus.requests);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new request is the signal
  useLayoutEffect(() => {
    // A phone's keyboard would cover the thread that was just opened.
    if (!isRemote() || !matchMedia("(pointer: coarse)").matches) box.current?.focus();
  }, [focusRequests]);

  function submit(delivery: Delivery) {
    box.current?.focus();
    void send(running ? delivery : "steer");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (completion.takesKey(event.nativeEvent)) return event.preventDefault();
    if (event.shiftKey || !isEnter(event.nativeEvent)) return;
    event.preventDefault();
    if (!event.repeat) submit(actionOf(event.nativeEvent) === "afterRun" ? "afterRun" : "steer");
  }

  const placeholder = running ? t.composer.placeholderRunning : t.composer.placeholderIdle;
  return (
    <div className="composer-area" data-part>
      <div className="composer" data-shell={shell} data-dragging={dragging}>
        {shell && (
          <p className="composer-shell small" role="status">
            <SquareTerminal />
            <strong>{t.composer.shellMode}</strong>
            <span className="dim truncate" title={t.composer.shellHint}>
              {t.composer.shellHint}
            </span>
          </p>
        )}
        <GrowingTextarea
          ref={box}
          data-entry
          aria-label={t.composer.label}
          placeholder={thread ? placeholder : t.composer.placeholderNew}
          spellCheck={shell ? false : undefined}
          value={draft.text}
          {...completion.field}
          onBlur={() => {
            completion.leave();
            void flushDraft(slot);
          }}
          onKeyDown={onKeyDown}
          onPaste={(event) => pasteImages(slot, event)}
        />
        <Attachments slot={slot} />
        {hint && (
          <p className="composer-hint small" role="alert">
            <ShownText text={hint} />
          </p>
        )}
        <div className="composer-bar">
          <div className="composer-choices">
            {!isRemote() && <AttachButton slot={slot} />}
            {(status || !thread) && (
              <Choices project={project.id} thread={thread} status={status} protection={protection} />
            )}
          </div>
          <div className="composer-actions">
            {usage}
            <SendButtons
              runningThread={running ? thread : null}
              filled={draft.text.trim() !== "" || images.length > 0}
              shell={shell}
              pending={pending}
              onSend={submit}
            />
          </div>
        </div>
        {dragging && <p className="composer-drop">{t.images.drop}</p>}
      </div>
      {completion.list && <Completions {...completion.list} />}
      {error && <ErrorNotice error={error}>{fix && <Button onClick={fix.open}>{fix.label}</Button>}</ErrorNotice>}
      {status && status.queue.length > 0 && (
        <Queue key={status.row.id} thread={status.row.id} queue={status.queue} running={running} />
      )}
    </div>
  );
}
