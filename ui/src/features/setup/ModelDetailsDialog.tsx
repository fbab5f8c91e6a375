import { Dialog } from "../../components/Dialog";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { ModelDetails } from "./ModelDetails";
import "./setup.css";

export default function ModelDetailsDialog({ model }: { model: string }) {
  return (
    <Dialog title={t.modelDetails.title} size="medium" onClose={closeDialog}>
      <div className="dialog-body">
        <ModelDetails key={model} model={model} />
      </div>
    </Dialog>
  );
}
