import type { ReactNode } from "react";
import type { Shown } from "../generated/api";
import { t } from "../messages";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { ShownText } from "./ShownText";

interface Props {
  title: Shown;
  confirm: string;
  /** It cannot be answered or closed meanwhile. */
  busy?: boolean;
  onConfirm: () => void;
  onClose: () => void;
  /** What confirming does. */
  children: ReactNode;
}

/** Import it only from a lazily loaded module. */
export function ConfirmDialog({ title, confirm, busy = false, onConfirm, onClose, children }: Props) {
  return (
    <Dialog title={<ShownText text={title} />} size="small" onClose={() => busy || onClose()}>
      <div className="dialog-body">
        {children}
        <div className="dialog-actions">
          <Button disabled={busy} onClick={onClose}>
            {t.common.cancel}
          </Button>
          <Button look="primary" disabled={busy} onClick={onConfirm}>
            {confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
