import { Menu } from "@base-ui/react/menu";
import type { ReactNode } from "react";

interface Props {
  label: string;
  anchor: HTMLElement;
  side: "top" | "bottom";
  onClose: () => void;
  children: ReactNode;
}

export default function MenuPopup({ label, anchor, side, onClose, children }: Props) {
  return (
    <Menu.Root open onOpenChange={(open) => open || onClose()}>
      <Menu.Portal>
        <Menu.Positioner className="menu-place" anchor={anchor} side={side} align="start" sideOffset={4}>
          <Menu.Popup className="menu" aria-label={label} finalFocus={false}>
            {children}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
