import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import type { Attachment } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useImageUrl } from "../../state/images";
import "./files.css";

export default function ImageViewer({ image: { id, width, height } }: { image: Attachment }) {
  const { data, error, refetch } = useImageUrl(id);
  return (
    <Dialog
      title={t.images.title}
      extras={<span className="tag">{t.images.size(width, height)}</span>}
      size="large"
      onClose={closeDialog}
    >
      {error && <Failed title={t.images.failed} error={error} onRetry={refetch} />}
      {!error && (data ? <img className="image-viewer" src={data} alt={t.images.title} /> : <Loading />)}
    </Dialog>
  );
}
