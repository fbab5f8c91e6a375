import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { call } from "../../bridge/call";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { isEnter } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import { ProseField } from "../../components/ProseField";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { isRunning } from "../../state/overview";
import { useThread } from "../../state/thread";
import { restoreSpans } from "../../text/spans";

/** Null while the field is closed. */
const feedbacks = new Map<ThreadId, string | null>();

interface Props {
  thread: ThreadId;
  revision: number;
  onEdit: () => void;
  /** Unset once the revision is approved. */
  onApprove: (() => void) | undefined;
}

/** What the user can say to a plan: edit it, ask for changes or approve it. */
export function PlanFoot({ thread, revision, onEdit, onApprove }: Props) {
  const words = t.plans.feedback;
  const busy = useThread(({ status }) => status !== null && isRunning(status.row));
  const [feedback = null, setFeedback] = useRemembered(feedbacks, thread);
  /** The focus follows the field's opening and closing, but not the tab's. */
  const pressed = useRef(false);
  function show(text: string | null) {
    pressed.current = true;
    setFeedback(text);
  }
  const { mutate, isPending, error, reset } = useMutation({
    async mutationFn(text: string) {
      await call("ask_for_changes", { thread, revision, feedback: restoreSpans(text.trim()) });
      show(null);
    },
  });

  if (feedback === null) {
    return (
      <div key="actions" className="plan-foot">
        <div className="plan-actions">
          {!isRemote() && <Button onClick={onEdit}>{t.plans.edit}</Button>}
          <Button autoFocus={pressed.current} onClick={() => show("")}>
            {words.open}
          </Button>
          <span className="spacer" />
          {onApprove && (
            <Button look="primary" disabled={busy} title={busy ? t.plans.approve.busy : undefined} onClick={onApprove}>
              {t.plans.approve.open}
            </Button>
          )}
        </div>
      </div>
    );
  }

  const ready = feedback.trim() !== "" && !isPending;
  return (
    <div key="feedback" className="plan-foot">
      <ProseField
        className="tall"
        label={words.field}
        placeholder={words.field}
        autoFocus={pressed.current}
        value={feedback}
        onChange={setFeedback}
        onKeyDown={(event) => {
          if (event.shiftKey || !isEnter(event.nativeEvent)) return;
          event.preventDefault();
          if (ready) mutate(feedback);
        }}
      />
      {error && <ErrorNotice error={error} />}
      <div className="plan-actions">
        <span className="spacer dim small">{words.hint}</span>
        <Button
          onClick={() => {
            reset();
            show(null);
          }}
        >
          {t.common.cancel}
        </Button>
        <Button look="primary" disabled={!ready} onClick={() => mutate(feedback)}>
          {words.send}
        </Button>
      </div>
    </div>
  );
}
