import { useState } from "react";
import { Button } from "../../components/Button";
import { FormField } from "../../components/FormField";
import { ErrorNotice } from "../../components/Notice";
import type { Check, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { restoreSpans } from "../../text/spans";

const NAME_CHARACTERS = 40;

export function CheckForm({
  workspace,
  checks,
  onEnd,
}: {
  workspace: WorkspaceId;
  checks: Check[];
  onEnd: () => void;
}) {
  const [name, setName] = useState("");
  const [command, setCommand] = useState("");
  const { mutate, isPending, error } = useCommand("save_check");
  const ready = name.trim() !== "" && command.trim() !== "" && !isPending;
  const replaces = checks.some((check) => check.removable && check.name === name.trim());

  function save() {
    if (ready) mutate({ workspace, name: name.trim(), command: restoreSpans(command.trim()) }, { onSuccess: onEnd });
  }

  return (
    <>
      <div className="check-form">
        <FormField
          autoFocus
          label={t.receipts.nameField}
          placeholder={t.receipts.nameExample}
          maxLength={NAME_CHARACTERS}
          value={name}
          onChange={setName}
          onEnter={save}
        />
        <FormField
          className="mono"
          label={t.receipts.commandField}
          placeholder={t.receipts.commandExample}
          value={command}
          onChange={setCommand}
          onEnter={save}
        />
      </div>
      {replaces && <p className="dim small">{t.receipts.replaces}</p>}
      {error && <ErrorNotice error={error} />}
      <div className="dialog-actions">
        <Button onClick={onEnd}>{t.common.cancel}</Button>
        <Button look="primary" disabled={!ready} onClick={save}>
          {t.receipts.save}
        </Button>
      </div>
    </>
  );
}
