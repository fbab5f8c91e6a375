import type { ComponentProps } from "react";
import { isEnter } from "./keyboard";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  onChange: (text: string) => void;
  onEnter?: () => void;
}

export function TextField({ label, onChange, onEnter, onKeyDown, className = "", ...rest }: Props) {
  return (
    <input
      type="text"
      className={`field ${className}`}
      aria-label={label}
      autoComplete="off"
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        if (!onEnter || !isEnter(event.nativeEvent)) return;
        event.preventDefault();
        onEnter();
      }}
      {...rest}
    />
  );
}
