import { ImageOff } from "lucide-react";
import type { Attachment, Shown } from "../../generated/api";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import { useImageUrl } from "../../state/images";
import { spellOut } from "../../text/spans";
import "./evidence.css";

/** It has its size before its image has loaded, so nothing moves when that does. */
export function Screenshot({ image, of }: { image: Attachment; of: Shown }) {
  const { data, isError } = useImageUrl(image.id);
  return (
    <button
      type="button"
      className="screenshot"
      style={{ aspectRatio: Math.max(1, image.width / image.height) }}
      aria-label={t.browser.screenshotOf(spellOut(of))}
      title={isError ? t.images.failed : undefined}
      onClick={() => openDialog({ type: "image", image })}
    >
      {data && <img src={data} alt="" draggable={false} />}
      {isError && <ImageOff />}
    </button>
  );
}
