import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import type { OfReview } from "../../generated/api";
import { t } from "../../messages";
import type { Changes } from "../../state/review";
import { actOn } from "../../state/reviewActions";

interface Props {
  of: OfReview;
  changes: Changes;
  onClose: () => void;
}

export default function RevertAllDialog({ of, changes: { files, omittedFiles, version }, onClose }: Props) {
  const { type } = of.scope;
  function confirm() {
    void actOn(of, "revert", { type: "all", version });
    onClose();
  }
  return (
    <Dialog title={t.review.revertAllTitle} size="small" onClose={onClose}>
      <div className="dialog-body">
        <p>{t.review.revertAllWarning(files.length + omittedFiles, t.review.scope[type])}</p>
        {(type === "uncommitted" || type === "branch" || files.some(({ mixed }) => mixed)) && (
          <p>{t.review.revertAllOwn}</p>
        )}
        <p className="dim">{t.review.revertAllUndo}</p>
        <div className="dialog-actions">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" onClick={confirm}>
            {t.review.onAll("revert")}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
