import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { t } from "../messages";

export interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "quiet" | "danger";
}

export function Button({ look = "plain", className = "", ...rest }: ButtonProps) {
  return <button type="button" className={`button ${className}`} data-look={look} {...rest} />;
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  keys?: string;
}

export function IconButton({ icon: Icon, label, keys, className = "", ...rest }: IconButtonProps) {
  const title = keys ? t.common.withKeys(label, keys) : label;
  return (
    <Button look="quiet" className={`icon-button ${className}`} aria-label={label} title={title} {...rest}>
      <Icon />
    </Button>
  );
}
