import { Menu } from "@base-ui/react/menu";
import { Check, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Shown } from "../generated/api";
import { ShownText } from "./ShownText";

interface Props {
  label: Shown;
  hint?: string;
  icon?: LucideIcon;
  /** Set for an item that is one of several choices. */
  checked?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

/** Import this only from a lazily loaded module: it brings the menu code with it. */
export function MenuItem({ label, hint, icon: Icon, checked, disabled, onSelect }: Props) {
  const choice = checked === undefined ? {} : { role: "menuitemradio", "aria-checked": checked };
  return (
    <Menu.Item className="menu-item" disabled={disabled} onClick={onSelect} {...choice}>
      {Icon && <Icon />}
      <div className="spacer truncate">
        <ShownText text={label} />
        {hint && <div className="dim small">{hint}</div>}
      </div>
      {checked !== undefined && <Check className="menu-check" />}
    </Menu.Item>
  );
}

export function MenuGroup({ heading, children }: { heading: string; children: ReactNode }) {
  return (
    <Menu.Group>
      <Menu.GroupLabel className="menu-heading">{heading}</Menu.GroupLabel>
      {children}
    </Menu.Group>
  );
}

export function MenuSeparator() {
  return <Menu.Separator className="menu-separator" />;
}
