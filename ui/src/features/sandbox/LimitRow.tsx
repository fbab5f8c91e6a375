import { useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { toApiError } from "../../bridge/errors";
import { FormProblem } from "../../components/FormField";
import { isComposing } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import { TextField } from "../../components/TextField";
import { t } from "../../messages";
import { useAccessCommand } from "../../state/access";
import { showToast } from "../../state/toasts";
import type { Reading } from "./limits";

interface Props {
  label: string;
  hint: string;
  saved: string;
  read: (typed: string) => Reading;
}

/** Enter or leaving it saves, and Esc takes the edit back. What cannot be saved stays in the field. */
export function LimitRow({ label, hint, saved, read }: Props) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const saving = useRef<string>(undefined);
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const { mutateAsync, error, reset } = useAccessCommand("set_safety");

  function edit(text: string | undefined) {
    setTyped(text);
    setProblem(undefined);
    reset();
  }

  /** With the field gone, there is no place for the reason but a toast. */
  function sayIfGone(reason: string) {
    if (!field.current) showToast({ kind: "error", text: t.sandbox.notSaved(label), hint: reason });
  }

  async function save() {
    if (typed === undefined || saving.current === typed) return;
    const change = read(typed);
    if (typeof change === "string") {
      setProblem(change);
      return sayIfGone(change);
    }
    saving.current = typed;
    await mutateAsync(change).then(
      () => setTyped((now) => (now === typed ? undefined : now)),
      (thrown: unknown) => sayIfGone(toApiError(thrown).message),
    );
    saving.current = undefined;
  }

  // A click outside can close Settings before the field is left.
  const removed = useEffectEvent(() => void save());
  useEffect(() => () => removed(), []);

  return (
    <>
      <div className="beside">
        <div className="spacer">
          <label htmlFor={id}>{label}</label>
          <p id={`${id}-hint`} className="dim small">
            {hint}
          </p>
          <FormProblem text={problem} />
        </div>
        <TextField
          ref={field}
          id={id}
          label={label}
          placeholder={t.sandbox.noLimit}
          aria-describedby={`${id}-hint`}
          aria-invalid={problem !== undefined || error !== null}
          value={typed ?? saved}
          onChange={edit}
          onEnter={save}
          onBlur={save}
          onKeyDown={(event) => {
            if (event.key !== "Escape" || typed === undefined || isComposing(event.nativeEvent)) return;
            event.stopPropagation();
            edit(undefined);
          }}
        />
      </div>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
