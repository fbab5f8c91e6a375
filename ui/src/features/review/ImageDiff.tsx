import type { DiffImage, DiffSide } from "../../generated/api";
import { t } from "../../messages";
import { byteSize } from "../../text/quantities";

export function ImageDiff(images: Record<DiffSide, DiffImage | null>) {
  return (
    <div className="image-diff">
      {(["old", "new"] as const).map((side) => {
        const image = images[side];
        return (
          <figure key={side}>
            <figcaption className="small">
              {t.review.side[side]} {image && <span className="dim">{byteSize(image.bytes)}</span>}
            </figcaption>
            {image ? (
              <img src={image.url} alt={t.review.side[side]} />
            ) : (
              <p className="dim small">{t.review.noImage}</p>
            )}
          </figure>
        );
      })}
    </div>
  );
}
