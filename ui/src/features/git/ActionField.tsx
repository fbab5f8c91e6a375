import { useState } from "react";
import { Button } from "../../components/Button";
import { TextField } from "../../components/TextField";
import { restoreSpans } from "../../text/spans";

interface Props {
  label: string;
  button: string;
  required?: boolean;
  onSubmit: (text: string) => void;
}

/** The text stays, because the action may yet be cancelled or refused. */
export function ActionField({ label, button, required = false, onSubmit }: Props) {
  const [text, setText] = useState("");
  const ready = !required || text.trim() !== "";
  const submit = () => ready && onSubmit(restoreSpans(text.trim()));
  return (
    <div className="beside">
      <TextField label={label} placeholder={label} value={text} onChange={setText} onEnter={submit} />
      <Button disabled={!ready} onClick={submit}>
        {button}
      </Button>
    </div>
  );
}
