import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { confirmFullMode } from "../../state/modes";

export default function FullModeDialog({ thread }: { thread: ThreadId | null }) {
  return (
    <Dialog title={t.composer.fullTitle} size="small" onClose={closeDialog}>
      <div className="dialog-body">
        <p>{t.composer.fullWarning}</p>
        <ul className="dialog-facts">
          {t.composer.fullFacts.map((fact) => (
            <li key={fact}>{fact}</li>
          ))}
        </ul>
        <div className="dialog-actions">
          <Button onClick={closeDialog}>{t.common.cancel}</Button>
          <Button
            look="primary"
            onClick={() => {
              confirmFullMode(thread);
              closeDialog();
            }}
          >
            {t.composer.fullConfirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
