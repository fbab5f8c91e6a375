import { t } from "../messages";

export type Action = keyof typeof t.shortcuts.action;

interface Chord {
  key: string;
  /** `primary` is Cmd on macOS and Ctrl elsewhere. */
  modifier?: "primary" | "control";
  shift?: boolean;
  alt?: boolean;
}

const SHORTCUTS: Record<Action, Chord> = {
  newThread: { key: "N", modifier: "primary" },
  palette: { key: "K", modifier: "primary" },
  openFolder: { key: "O", modifier: "primary" },
  // Cmd+Tab belongs to macOS.
  nextThread: { key: "Tab", modifier: "control" },
  previousThread: { key: "Tab", modifier: "control", shift: true },
  nextNeedingYou: { key: "U", modifier: "primary", alt: true },
  agents: { key: "A", modifier: "primary", shift: true },
  sidebar: { key: "B", modifier: "primary" },
  review: { key: "D", modifier: "primary", shift: true },
  preview: { key: "B", modifier: "primary", shift: true },
  drawer: { key: "J", modifier: "primary" },
  nextPart: { key: "F6" },
  previousPart: { key: "F6", shift: true },
  zoomIn: { key: "+", modifier: "primary" },
  zoomOut: { key: "-", modifier: "primary" },
  zoomReset: { key: "0", modifier: "primary" },
  settings: { key: ",", modifier: "primary" },
  quit: { key: "Q", modifier: "primary" },
  stop: { key: "Escape" },
  afterRun: { key: "Enter", alt: true },
  nextHunk: { key: "J" },
  previousHunk: { key: "K" },
};

export const ACTIONS = Object.keys(SHORTCUTS) as Action[];

const IS_MAC = navigator.userAgent.includes("Mac");

export function actionOf(event: KeyboardEvent): Action | undefined {
  // On a layout without Latin letters, or with Option held, the key's place stands in for its letter.
  const isAscii = /^[ -~]+$/.test(event.key) && !["Dead", "Unidentified"].includes(event.key);
  const typed = (isAscii ? event.key : event.code.replace(/^(Key|Digit)/, "")).toLowerCase();
  // On many layouts, + is Shift and =. Either means the same.
  const [pressed, shifted] = ["+", "="].includes(typed) ? ["+", false] : [typed, event.shiftKey];
  return ACTIONS.find((action) => {
    const { key, modifier, shift = false, alt = false } = SHORTCUTS[action];
    const meta = IS_MAC && modifier === "primary";
    const held = event.metaKey === meta && event.ctrlKey === (modifier !== undefined && !meta);
    return held && shifted === shift && event.altKey === alt && pressed === key.toLowerCase();
  });
}

export function keysOf(action: Action): string {
  const { key, modifier, shift, alt } = SHORTCUTS[action];
  const name = key === "Escape" ? t.shortcuts.escape : key;
  const parts = IS_MAC
    ? [modifier === "control" && "⌃", alt && "⌥", shift && "⇧", modifier === "primary" && "⌘", name]
    : [modifier && t.shortcuts.control, alt && t.shortcuts.alt, shift && t.shortcuts.shift, name];
  return parts.filter(Boolean).join(" ");
}
