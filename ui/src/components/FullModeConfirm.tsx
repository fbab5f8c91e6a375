import { t } from "../messages";
import { ConfirmDialog } from "./ConfirmDialog";

interface Props {
  facts?: string[];
  onConfirm: () => void;
  onClose: () => void;
}

/** For a form that offers Full mode. Import it only from a lazily loaded module. */
export function FullModeConfirm({ facts = t.composer.fullFacts, onConfirm, onClose }: Props) {
  return (
    <ConfirmDialog
      title={t.composer.fullTitle}
      confirm={t.composer.fullConfirm}
      onConfirm={() => {
        onConfirm();
        onClose();
      }}
      onClose={onClose}
    >
      <p>{t.composer.fullWarning}</p>
      <ul className="dialog-facts">
        {facts.map((fact) => (
          <li key={fact}>{fact}</li>
        ))}
      </ul>
    </ConfirmDialog>
  );
}
