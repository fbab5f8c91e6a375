import { ImageOff } from "lucide-react";
import type { DataUrl } from "../generated/api";
import { t } from "../messages";

interface Props {
  /** Counted from 1. */
  position: number;
  url: DataUrl | undefined;
  failed: boolean;
  onOpen: () => void;
}

/** It has one size whether or not its image has loaded, so nothing moves when it does. */
export function Thumbnail({ position, url, failed, onOpen }: Props) {
  return (
    <button
      type="button"
      className="thumbnail"
      aria-label={t.images.enlarge(position)}
      title={failed ? t.images.failed : undefined}
      onClick={onOpen}
    >
      {url && <img src={url} alt="" draggable={false} />}
      {failed && <ImageOff />}
    </button>
  );
}
