import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { FormProblem } from "../../components/FormField";
import { isEnter } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import { ProseField } from "../../components/ProseField";
import type { SaveNote } from "../../generated/api";
import { t } from "../../messages";
import { restoreSpans } from "../../text/spans";

const MOST_CHARACTERS = 1000;

interface Props {
  /** With its text as it is typed. */
  draft: SaveNote;
  onChange: (text: string) => void;
  onSaved: () => void;
  /** Drawn before the button. */
  children: ReactNode;
}

export function NoteForm({ draft, onChange, onSaved, children }: Props) {
  const words = t.notes;
  const isNew = draft.note === null;
  const text = restoreSpans(draft.text.trim());
  const { length } = [...text];
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => call("save_note", { ...draft, text }).then(onSaved),
  });
  const ready = length > 0 && length <= MOST_CHARACTERS && !isPending;
  return (
    <div className="dialog-section">
      <ProseField
        className="tall"
        label={isNew ? words.field : words.editField}
        placeholder={words.placeholder}
        autoFocus={!isNew}
        value={draft.text}
        onChange={onChange}
        onKeyDown={(event) => {
          if (event.shiftKey || !isEnter(event.nativeEvent)) return;
          event.preventDefault();
          if (ready) mutate();
        }}
      />
      <FormProblem text={length > MOST_CHARACTERS ? words.tooLong(length, MOST_CHARACTERS) : undefined} />
      {error && <ErrorNotice error={error} />}
      <div className="beside">
        {children}
        <Button look="primary" disabled={!ready} onClick={() => mutate()}>
          {isNew ? words.add : t.common.save}
        </Button>
      </div>
    </div>
  );
}
