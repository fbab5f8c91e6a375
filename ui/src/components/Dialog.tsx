import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ReactNode, type RefObject, useRef } from "react";
import { t } from "../messages";
import { IconButton } from "./Button";

interface Props {
  title: ReactNode;
  /** A bare one has no visible header, and a sheet fills the window's right side. */
  size: "small" | "medium" | "wide" | "large" | "sheet" | "bare";
  /** Shown beside the title. */
  extras?: ReactNode;
  initialFocus?: RefObject<HTMLElement | null>;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. Import it only from a lazily loaded module. */
export function Dialog({ title, size, extras, initialFocus, onClose, children }: Props) {
  const popup = useRef<HTMLDivElement>(null);
  return (
    <Base.Root open onOpenChange={(open) => open || onClose()}>
      <Base.Portal>
        <Base.Backdrop className="dialog-scrim" forceRender />
        <Base.Popup ref={popup} className="dialog" data-size={size} initialFocus={initialFocus ?? popup}>
          {size === "bare" ? (
            <Base.Title className="unseen">{title}</Base.Title>
          ) : (
            <header>
              <Base.Title className="truncate">{title}</Base.Title>
              {extras}
              <span className="spacer" />
              <IconButton icon={X} label={t.common.close} onClick={onClose} />
            </header>
          )}
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
