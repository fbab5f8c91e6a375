import { type ReactNode, useState } from "react";
import { Button } from "../../components/Button";
import { FormField, FormProblem } from "../../components/FormField";
import { ErrorNotice } from "../../components/Notice";
import type { ApiError } from "../../generated/api";
import { restoreSpans } from "../../text/spans";

interface Props<Key extends string> {
  fields: Record<Key, { label: string; placeholder?: string; narrow?: boolean }>;
  action: string;
  pending: boolean;
  error?: ApiError | null;
  /** Why the values will not do, if they will not. */
  check?: (values: Record<Key, string>) => string | undefined;
  /** What was typed stays until `clear` is called. */
  onSubmit: (values: Record<Key, string>, clear: () => void) => void;
  /** More buttons. */
  children?: ReactNode;
}

/** A line of fields that are all needed, and the button that sends them. */
export function FieldsForm<Key extends string>(props: Props<Key>) {
  const { fields, action, pending, error, check, onSubmit, children } = props;
  const keys = Object.keys(fields) as Key[];
  const [typed, setTyped] = useState<Partial<Record<Key, string>>>({});
  const [problem, setProblem] = useState<string>();
  const entries = keys.map((key) => [key, restoreSpans((typed[key] ?? "").trim())]);
  const values = Object.fromEntries(entries) as Record<Key, string>;
  const blocked = pending || keys.some((key) => values[key] === "");

  function submit() {
    if (blocked) return;
    const found = check?.(values);
    setProblem(found);
    if (!found) onSubmit(values, () => setTyped({}));
  }

  return (
    <>
      <div className="fields-form">
        {keys.map((key) => (
          <div key={key} data-narrow={fields[key].narrow}>
            <FormField
              label={fields[key].label}
              placeholder={fields[key].placeholder}
              value={typed[key] ?? ""}
              onChange={(text) => {
                setTyped({ ...typed, [key]: text });
                setProblem(undefined);
              }}
              onEnter={submit}
            />
          </div>
        ))}
        <Button aria-disabled={blocked} onClick={submit}>
          {action}
        </Button>
        {children}
      </div>
      <FormProblem text={problem} />
      {error && <ErrorNotice error={error} />}
    </>
  );
}
