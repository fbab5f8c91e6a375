import type { ComponentProps } from "react";
import { GrowingTextarea } from "./GrowingTextarea";

interface Props extends Omit<ComponentProps<"textarea">, "onChange"> {
  label: string;
  value: string;
  onChange: (text: string) => void;
}

/** A bordered field that grows with its text. */
export function ProseField({ label, onChange, className = "", ...rest }: Props) {
  return (
    <GrowingTextarea
      className={`prose-field ${className}`}
      aria-label={label}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
