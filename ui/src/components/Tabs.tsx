import { type KeyboardEvent, type ReactNode, useEffect } from "react";

interface Props<Tab extends string> {
  label: string;
  /** A tab's element has the id `${id}-${tab}`, and its panel `${id}-${tab}-panel`. */
  id: string;
  tabs: [Tab, ReactNode][];
  open: Tab;
  /** The up and down arrows move through it. */
  vertical?: boolean;
  onOpen: (tab: Tab) => void;
  /** After `onOpen`, when the tab was pressed and not reached by an arrow key. */
  onPress?: (tab: Tab) => void;
}

export function Tabs<Tab extends string>({ label, id, tabs, open, vertical, onOpen, onPress }: Props<Tab>) {
  // A long list scrolls in a small window, and may be opened at any of its tabs.
  useEffect(() => {
    if (vertical) document.getElementById(`${id}-${open}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [vertical, id, open]);

  function moveByArrow(event: KeyboardEvent) {
    const steps: Record<string, number> = vertical ? { ArrowUp: -1, ArrowDown: 1 } : { ArrowLeft: -1, ArrowRight: 1 };
    const step = steps[event.key];
    const next = step && tabs.at((tabs.findIndex(([tab]) => tab === open) + step) % tabs.length);
    if (!next) return;
    event.preventDefault();
    onOpen(next[0]);
    document.getElementById(`${id}-${next[0]}`)?.focus();
  }

  return (
    <div
      className="tabs"
      role="tablist"
      aria-label={label}
      aria-orientation={vertical ? "vertical" : undefined}
      onKeyDown={moveByArrow}
    >
      {tabs.map(([tab, content]) => (
        <button
          key={tab}
          id={`${id}-${tab}`}
          type="button"
          role="tab"
          aria-selected={tab === open}
          aria-controls={`${id}-${tab}-panel`}
          tabIndex={tab === open ? 0 : -1}
          onClick={() => {
            onOpen(tab);
            onPress?.(tab);
          }}
        >
          {content}
        </button>
      ))}
    </div>
  );
}

/** The attributes of a tab's panel. */
export function panelOf(id: string, tab: string) {
  return { id: `${id}-${tab}-panel`, role: "tabpanel", "aria-labelledby": `${id}-${tab}` };
}
