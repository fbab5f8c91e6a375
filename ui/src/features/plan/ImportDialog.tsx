import { useRef, useState } from "react";
import { Button } from "../../components/Button";
import { CodeField } from "../../components/code/CodeField";
import { Dialog } from "../../components/Dialog";
import { FormProblem } from "../../components/FormField";
import { ErrorNotice } from "../../components/Notice";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";

const MOST_BYTES = 1024 * 1024;

export function ImportDialog({ thread, onClose }: { thread: ThreadId; onClose: () => void }) {
  const words = t.plans.importing;
  const picker = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const { mutate, isPending, error, reset } = useCommand("save_plan");

  function change(next: string) {
    setText(next);
    setProblem(undefined);
  }

  function read(file: File) {
    reset();
    if (file.size > MOST_BYTES) return setProblem(words.tooLarge(file.name));
    const reader = new FileReader();
    reader.onload = () => change(String(reader.result));
    reader.onerror = () => setProblem(words.unreadable(file.name));
    reader.readAsText(file);
  }

  function submit() {
    if (new TextEncoder().encode(text).length > MOST_BYTES) setProblem(words.tooLarge(words.pasted));
    else mutate({ thread, edited: null, text }, { onSuccess: onClose });
  }

  return (
    <Dialog title={words.title} size="medium" onClose={onClose}>
      <div className="dialog-body">
        <p className="dim">{words.hint}</p>
        <CodeField
          className="plan-import"
          label={words.field}
          placeholder={words.placeholder}
          value={text}
          onChange={change}
        />
        <FormProblem text={problem} />
        {error && <ErrorNotice error={error} />}
        <div className="dialog-actions">
          <input
            ref={picker}
            type="file"
            hidden
            accept=".json,.yaml,.yml"
            aria-label={words.file}
            onChange={({ target }) => {
              const file = target.files?.[0];
              if (file) read(file);
              target.value = "";
            }}
          />
          <Button onClick={() => picker.current?.click()}>{words.choose}</Button>
          <span className="spacer" />
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" disabled={isPending || text.trim() === ""} onClick={submit}>
            {words.confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
