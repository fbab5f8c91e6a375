import { type ComponentProps, useEffectEvent, useLayoutEffect, useRef } from "react";
import { LINE_HEIGHT } from "./Chunks";

interface Props extends Omit<ComponentProps<"textarea">, "onChange"> {
  label: string;
  value: string;
  /** If set, it takes the focus when it appears, with the caret on this line. */
  startAt?: number;
  onChange: (text: string) => void;
}

/** A plain field for a small edit of code. Tab leaves it, as it does any field. */
export function CodeField({ label, startAt, onChange, className = "", ...rest }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const start = useEffectEvent(() => {
    const box = field.current;
    if (!box || startAt === undefined) return;
    const above = box.value.split("\n", Math.max(0, startAt - 1));
    const caret = above.reduce((sum, line) => sum + line.length + 1, 0);
    box.setSelectionRange(caret, caret);
    box.focus();
    box.scrollTop = above.length * LINE_HEIGHT - box.clientHeight / 3;
  });
  useLayoutEffect(() => start(), []);

  return (
    <textarea
      ref={field}
      className={`code-field mono ${className}`}
      aria-label={label}
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
