import { ImagePlus, X } from "lucide-react";
import { IconButton } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import { Thumbnail } from "../../components/Thumbnail";
import type { Attachment, DraftSlot } from "../../generated/api";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import { focusComposer } from "../../state/focus";
import { attachFrom, detachImage, useDraftImages, useImageUrl } from "../../state/images";

export function AttachButton({ slot }: { slot: DraftSlot }) {
  function attach() {
    attachFrom(slot, "dialog");
    focusComposer();
  }
  return <IconButton icon={ImagePlus} label={t.images.attach} onClick={attach} />;
}

/** The draft's images, and why the last one was not attached. */
export function Attachments({ slot }: { slot: DraftSlot }) {
  const { images, attaching, error } = useDraftImages(slot);
  return (
    <>
      {images.length + attaching > 0 && (
        <ul className="thumbnails attachments" aria-label={t.images.attached}>
          {images.map((image, at) => (
            <DraftImage key={image.id} slot={slot} image={image} position={at + 1} />
          ))}
          {attaching > 0 && (
            <li className="loading small">
              <span role="status">{t.images.attaching}</span>
            </li>
          )}
        </ul>
      )}
      {error && (
        <p className="composer-hint small" role="alert">
          <ShownText text={[error.message, error.hint].filter(Boolean).join(" ")} />
        </p>
      )}
    </>
  );
}

function DraftImage({ slot, image, position }: { slot: DraftSlot; image: Attachment; position: number }) {
  const { data, isError } = useImageUrl(image.id);
  function remove() {
    detachImage(slot, image.id);
    focusComposer();
  }
  return (
    <li>
      <Thumbnail position={position} url={data} failed={isError} onOpen={() => openDialog({ type: "image", image })} />
      <IconButton icon={X} label={t.images.remove(position)} onClick={remove} />
    </li>
  );
}
