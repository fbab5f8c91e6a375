import { useId, useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { ProjectStorage } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";

interface Props {
  use: ProjectStorage;
  onChanged: () => void;
  onClose: () => void;
}

export function CleanDialog({ use: { project, name, checkpoints, archived }, onChanged, onClose }: Props) {
  const group = useId();
  const [onlyArchived, setOnlyArchived] = useState(archived > 0);
  const { mutate, isPending, error } = useCommand("clean_checkpoints");
  const clean = () => mutate({ project, onlyArchived }, { onSuccess: onClose, onSettled: () => onChanged() });
  return (
    <Dialog title={<ShownText text={t.storage.cleanTitle(name)} />} size="small" onClose={() => isPending || onClose()}>
      <div className="dialog-body">
        {(archived > 0 ? [true, false] : [false]).map((only) => (
          <label key={String(only)} className="beside">
            <input type="radio" name={group} checked={onlyArchived === only} onChange={() => setOnlyArchived(only)} />
            {only ? t.storage.onlyArchived(archived) : t.storage.all(checkpoints)}
          </label>
        ))}
        <p className="dim">{t.storage.cleanWarning}</p>
        {error && <ErrorNotice error={error} />}
        <div className="dialog-actions">
          <Button disabled={isPending} onClick={onClose}>
            {t.common.cancel}
          </Button>
          <Button look="danger" disabled={isPending} onClick={clean}>
            {isPending ? t.storage.cleaning : t.storage.confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
