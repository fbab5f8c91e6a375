import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button, IconButton } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { Note, OfMemory } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import { NoteForm } from "./NoteForm";

const words = t.notes;

export function NoteRow({ place, note }: { place: OfMemory; note: Note }) {
  const { id, scope, text, isProposed } = note;
  /** Null once an edit has ended, when the focus goes back to its button. */
  const [edited, setEdited] = useState<string | null>();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(keep: boolean) {
      await (keep ? call("save_note", { place, scope, note: id, text }) : call("delete_note", { place, note: id }));
    },
  });
  const label = (action: string) => words.on(action, spellOut(text));
  // The second half of a double click would land on the note that has taken this one's place.
  const remove = ({ detail }: { detail: number }) => detail > 1 || mutate(false);

  if (typeof edited === "string") {
    return (
      <li>
        <NoteForm draft={{ place, scope, note: id, text: edited }} onChange={setEdited} onSaved={() => setEdited(null)}>
          <span className="spacer" />
          <Button onClick={() => setEdited(null)}>{t.common.cancel}</Button>
        </NoteForm>
      </li>
    );
  }
  return (
    <li className="dialog-section">
      <div className="note">
        <p>
          <RevealInvisible value={isProposed}>
            <ShownText text={text} />
          </RevealInvisible>
        </p>
        <Standing note={note} />
        <IconButton
          icon={Pencil}
          label={label(words.edit)}
          title={words.edit}
          autoFocus={edited === null}
          onClick={() => setEdited(spellOut(text))}
        />
        {isProposed ? (
          <>
            <Button look="quiet" aria-label={label(t.common.dismiss)} disabled={isPending} onClick={remove}>
              {t.common.dismiss}
            </Button>
            <Button aria-label={label(words.keep)} disabled={isPending} onClick={() => mutate(true)}>
              {words.keep}
            </Button>
          </>
        ) : (
          <IconButton
            icon={Trash2}
            label={label(words.remove)}
            title={words.remove}
            disabled={isPending}
            onClick={remove}
          />
        )}
      </div>
      {error && <ErrorNotice error={error} />}
    </li>
  );
}

function Standing({ note: { isProposed, isInPrompt } }: { note: Note }) {
  if (isInPrompt) return <span className="tag">{words.inPrompt}</span>;
  return (
    <span
      className="tag"
      data-tone={isProposed ? "accent" : "warning"}
      title={isProposed ? undefined : words.leftOutHint}
    >
      {isProposed ? words.proposed : words.leftOut}
    </span>
  );
}
