import { Popover } from "@base-ui/react/popover";
import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  label: string;
  anchor: HTMLElement;
  /** The edge that it shares with its anchor. */
  align?: "start" | "end";
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open above its anchor, or below if there is no room, for as long as it is mounted. Import it only from a lazily loaded module. */
export function PopoverPopup({ label, anchor, align = "end", className = "", onClose, children }: Props) {
  const popup = useRef<HTMLDivElement>(null);

  function changed(open: boolean, { reason, event }: Popover.Root.ChangeEventDetails) {
    // The anchor's own click closes it, and would otherwise open it again.
    const target = event instanceof FocusEvent ? event.relatedTarget : event.target;
    const onAnchor = reason !== "escape-key" && target instanceof Node && anchor.contains(target);
    if (!open && !onAnchor) onClose();
  }

  // The focus goes back to the anchor, unless what closed it has put it somewhere else.
  useEffect(
    () => () => {
      if (document.activeElement === document.body) anchor.focus();
    },
    [anchor],
  );

  return (
    <Popover.Root open onOpenChange={changed}>
      <Popover.Portal>
        <Popover.Positioner className="menu-place" anchor={anchor} side="top" align={align} sideOffset={6}>
          <Popover.Popup
            ref={popup}
            className={`popover ${className}`}
            aria-label={label}
            initialFocus={popup}
            finalFocus={false}
          >
            {children}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
