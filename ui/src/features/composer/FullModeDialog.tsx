import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { t } from "../../messages";

export default function FullModeDialog({ onConfirm, onClose }: { onConfirm: () => void; onClose: () => void }) {
  return (
    <Dialog title={t.composer.fullTitle} size="small" onClose={onClose}>
      <div className="dialog-body">
        <p>{t.composer.fullWarning}</p>
        <div className="dialog-actions">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button
            look="primary"
            onClick={() => {
              onConfirm();
              onClose();
            }}
          >
            {t.composer.fullConfirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
