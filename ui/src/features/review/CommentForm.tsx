import { type KeyboardEvent, type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { Button } from "../../components/Button";
import { GrowingTextarea } from "../../components/GrowingTextarea";
import { isComposing, isEnter } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import type { ApiError } from "../../generated/api";
import { t } from "../../messages";

interface Props {
  text: string;
  submitLabel: string;
  ready: boolean;
  error: ApiError | null;
  /** It takes the focus when this is set, and then calls it. A form that scrolls back into view must not. */
  onFocused: (() => void) | undefined;
  onChange: (text: string) => void;
  onSubmit: () => void;
  onCancel: () => void;
  children?: ReactNode;
}

export function CommentForm({
  text,
  submitLabel,
  ready,
  error,
  onFocused,
  onChange,
  onSubmit,
  onCancel,
  children,
}: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const wantsFocus = onFocused !== undefined;
  const focused = useEffectEvent(() => onFocused?.());
  useLayoutEffect(() => {
    if (!wantsFocus) return;
    field.current?.focus();
    focused();
  }, [wantsFocus]);

  const possible = ready && text.trim() !== "";
  /** The form is about to go, and would take the focus with it. */
  function leave(then: () => void) {
    field.current?.closest<HTMLElement>("[data-hunk], [data-scroller]")?.focus({ preventScroll: true });
    then();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !isComposing(event.nativeEvent)) {
      // Elsewhere this key stops the run. Here it closes the form, unless that would lose text.
      event.preventDefault();
      if (text.trim() === "") leave(onCancel);
    } else if ((event.ctrlKey || event.metaKey) && isEnter(event.nativeEvent)) {
      event.preventDefault();
      if (possible) leave(onSubmit);
    }
  }

  return (
    <fieldset className="comment comment-form" onKeyDown={onKeyDown}>
      <GrowingTextarea
        ref={field}
        aria-label={t.review.comments.field}
        placeholder={t.review.comments.placeholder}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
      {error && <ErrorNotice error={error} />}
      <div className="comment-actions small">
        {children}
        <span className="spacer" />
        <Button look="quiet" onClick={() => leave(onCancel)}>
          {t.common.cancel}
        </Button>
        <Button look="primary" disabled={!possible} onClick={() => leave(onSubmit)}>
          {submitLabel}
        </Button>
      </div>
    </fieldset>
  );
}
