import { useRef, useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { TextField } from "../../components/TextField";
import { t } from "../../messages";
import { isModelName } from "../../state/models";
import { restoreSpans, spellOut } from "../../text/spans";

interface Props {
  model: string;
  /** Resolves to false if the engine refused the name, which then stays in the field. */
  onChoose: (model: string) => Promise<boolean>;
  onClose: () => void;
}

export default function OtherModelDialog({ model, onChoose, onClose }: Props) {
  const [text, setText] = useState(spellOut(model));
  const field = useRef<HTMLInputElement>(null);
  const valid = isModelName(text.trim());

  async function choose() {
    if (valid && (await onChoose(restoreSpans(text.trim())))) onClose();
  }

  return (
    <Dialog title={t.composer.otherModelTitle} size="small" initialFocus={field} onClose={onClose}>
      <div className="dialog-body">
        <TextField ref={field} label={t.composer.otherModelField} value={text} onChange={setText} onEnter={choose} />
        <p className="dim small">{t.composer.otherModelHint}</p>
        <div className="dialog-actions">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" disabled={!valid} onClick={choose}>
            {t.composer.useModel}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
