import type { ComponentProps } from "react";

interface Props extends Omit<ComponentProps<"button">, "onChange"> {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, on, onChange, ...rest }: Props) {
  return (
    <button
      type="button"
      className="switch"
      role="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
      {...rest}
    />
  );
}
