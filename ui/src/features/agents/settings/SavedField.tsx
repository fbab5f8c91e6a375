import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { Button } from "../../../components/Button";
import { FormProblem } from "../../../components/FormField";
import { ErrorNotice } from "../../../components/Notice";
import { TextField } from "../../../components/TextField";
import { t } from "../../../messages";

interface Props extends Omit<ComponentProps<typeof TextField>, "onChange"> {
  hint: ReactNode;
  saved: string;
  /** Why the text cannot be saved, if it cannot. */
  problemWith?: (typed: string) => string | undefined;
  /** Resolves once `saved` shows the change. */
  onSave: (typed: string) => Promise<unknown>;
}

/** One setting, saved by Enter or by its button. What cannot be saved stays in the field. */
export function SavedField({ hint, saved, problemWith, onSave, ...field }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const { mutate, isPending, isSuccess, error, reset } = useMutation({ mutationFn: (text: string) => onSave(text) });

  function edit(text: string) {
    setTyped(text);
    setProblem(undefined);
    reset();
  }

  function save() {
    if (typed === undefined || isPending) return;
    const found = problemWith?.(typed);
    if (found) setProblem(found);
    else mutate(typed, { onSuccess: () => setTyped(undefined) });
  }

  return (
    <>
      <div className="saved-field beside">
        <div className="spacer">
          <label htmlFor={id}>{field.label}</label>{" "}
          <span className="dim small" role="status">
            {isSuccess && t.common.saved}
          </span>
          <p id={`${id}-hint`} className="dim small">
            {hint}
          </p>
        </div>
        <TextField
          id={id}
          aria-describedby={`${id}-hint`}
          aria-invalid={problem !== undefined || error !== null}
          value={typed ?? saved}
          onChange={edit}
          onEnter={save}
          {...field}
        />
        {!field.readOnly && (
          <Button
            aria-label={t.agentSettings.save(field.label)}
            aria-disabled={typed === undefined || isPending}
            onClick={save}
          >
            {t.common.save}
          </Button>
        )}
      </div>
      <FormProblem text={problem} />
      {error && <ErrorNotice error={error} />}
    </>
  );
}
