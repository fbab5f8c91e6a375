import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "./Button";
import { Suspense } from "./lazy";

interface Props extends Omit<ButtonProps, "popover"> {
  /** It may be lazily loaded. */
  popover: (anchored: { anchor: HTMLElement; onClose: () => void }) => ReactNode;
}

export function PopoverButton({ popover, ...button }: Props) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
        {...button}
      />
      <Suspense>{anchor && popover({ anchor, onClose: () => setAnchor(null) })}</Suspense>
    </>
  );
}
