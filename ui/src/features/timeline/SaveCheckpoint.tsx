import { useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { TextField } from "../../components/TextField";
import { LIMITS, type Place } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { restoreSpans } from "../../text/spans";

export function SaveCheckpoint({ place }: { place: Place }) {
  const [title, setTitle] = useState("");
  const { mutate, isPending, error } = useCommand("save_checkpoint");

  function save() {
    if (isPending) return;
    const onSuccess = () => setTitle((now) => (now === title ? "" : now));
    mutate({ place, title: restoreSpans(title.trim()) || t.timeline.untitled }, { onSuccess });
  }

  return (
    <>
      <div className="beside">
        <TextField
          label={t.timeline.titleField}
          placeholder={t.timeline.titleExample}
          maxLength={LIMITS.titleChars}
          value={title}
          onChange={setTitle}
          onEnter={save}
        />
        <Button aria-disabled={isPending} onClick={save}>
          {isPending ? t.timeline.saving : t.timeline.save}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
