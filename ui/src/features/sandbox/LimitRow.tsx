import { useId, useState } from "react";
import { toApiError } from "../../bridge/errors";
import { FormProblem } from "../../components/FormField";
import { ErrorNotice } from "../../components/Notice";
import { TextField } from "../../components/TextField";
import { useSavedOnLeaving } from "../../components/useSavedOnLeaving";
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

export function LimitRow({ label, hint, saved, read }: Props) {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const { mutateAsync, error, reset } = useAccessCommand("set_safety");
  const field = useSavedOnLeaving({
    saved,
    async trySaving(typed) {
      const change = read(typed);
      if (typeof change === "string") {
        setProblem(change);
        return change;
      }
      return mutateAsync(change).then(
        () => undefined,
        (thrown: unknown) => toApiError(thrown).message,
      );
    },
    onEdit() {
      setProblem(undefined);
      reset();
    },
    onLost: (_, hint) => showToast({ kind: "error", text: t.sandbox.notSaved(label), hint }),
  });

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
          {...field}
          id={id}
          label={label}
          placeholder={t.sandbox.noLimit}
          aria-describedby={`${id}-hint`}
          aria-invalid={problem !== undefined || error !== null}
        />
      </div>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
