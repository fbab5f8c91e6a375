import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "./Button";
import { lazy, Suspense } from "./lazy";

const MenuPopup = lazy(() => import("./MenuPopup"));

interface Props extends ButtonProps {
  label: string;
  side?: "top" | "bottom";
  /** Mounted only while the menu is open. */
  items: ReactNode;
}

/** A plain button until it is pressed, so that a list of them is cheap and the first frame loads no menu code. */
export function Menu({ label, side = "bottom", items, children, ...button }: Props) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);

  function close() {
    anchor?.focus();
    setAnchor(null);
  }

  return (
    <>
      <Button
        look="quiet"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
        {...button}
      >
        {children}
      </Button>
      {anchor && (
        <Suspense>
          <MenuPopup label={label} anchor={anchor} side={side} onClose={close}>
            {items}
          </MenuPopup>
        </Suspense>
      )}
    </>
  );
}
