import type { ReactNode } from "react";

interface Props {
  onOpen: () => void;
  title?: string;
  className?: string;
  children: ReactNode;
}

/** It has no `href`, so no click, drag or context menu can take the window away from the app. */
export function Link({ onOpen, title, className = "", children }: Props) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: an anchor would need an href
    <span
      role="link"
      tabIndex={0}
      className={`link ${className}`}
      title={title}
      onClick={(event) => {
        event.stopPropagation();
        onOpen();
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        event.stopPropagation();
        onOpen();
      }}
    >
      {children}
    </span>
  );
}
