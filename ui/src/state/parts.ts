/** Where the focus enters a part: its marked control, its open tab, or else the part itself. */
const ENTRY = "[data-entry=true], [role=tab][aria-selected=true]";

/** Moves the focus to the next or the previous element that has `data-part`, going round at the end. */
export function stepPart(direction: 1 | -1): void {
  const parts = [...document.querySelectorAll<HTMLElement>("[data-part]")].filter((part) => !part.closest("[inert]"));
  const focused = document.activeElement ?? document.body;
  const last = parts.findLastIndex(
    (part) => part === focused || part.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const isBetween = !parts[last]?.contains(focused);
  const next = parts.at((last + (isBetween && direction < 0 ? 0 : direction)) % parts.length);
  (next?.querySelector<HTMLElement>(ENTRY) ?? next)?.focus();
}
