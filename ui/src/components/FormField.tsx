import { type ComponentProps, useId } from "react";
import { TextField } from "./TextField";

/** A text field with its label above it, and a hint below. */
export function FormField({ hint, ...field }: ComponentProps<typeof TextField> & { hint?: string }) {
  const id = useId();
  return (
    <div className="form-field">
      <label htmlFor={id}>{field.label}</label>
      <TextField id={id} aria-describedby={hint && `${id}-hint`} {...field} />
      {hint && (
        <p id={`${id}-hint`} className="dim small">
          {hint}
        </p>
      )}
    </div>
  );
}

/** Why what was typed cannot be used. */
export function FormProblem({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p className="form-problem small" role="alert">
      {text}
    </p>
  );
}
