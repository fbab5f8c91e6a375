import { type RefObject, useEffect } from "react";
import { isForPopup, isTyping } from "../../components/keyboard";
import { actionOf } from "../../state/shortcuts";

/** The height of a file's header, which stays at the top of the view. */
const HEADER = 36;

/** Moves between hunks with j and k, unless the keys are going into a text field. */
export function useHunkKeys(scroller: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actionOf(event);
      if (action !== "nextHunk" && action !== "previousHunk") return;
      if (!scroller.current || isTyping(event) || isForPopup(event)) return;
      event.preventDefault();
      step(scroller.current, action === "nextHunk" ? 1 : -1);
    }
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [scroller]);
  useEffect(() => (scroller.current ? handOnFocus(scroller.current) : undefined), [scroller]);
}

function hunksIn(box: HTMLElement): HTMLElement[] {
  return [...box.querySelectorAll<HTMLElement>("[data-hunk]")];
}

/** Its file's place in the list. */
function fileOf(hunk: HTMLElement): number {
  return Number(hunk.closest<HTMLElement>("[data-index]")?.dataset.index);
}

/** Once a key has taken its hunk out of the list, the focus goes to the one that follows it. */
function handOnFocus(box: HTMLElement): () => void {
  let acted: { hunk: HTMLElement; file: number; before: HTMLElement[] } | undefined;
  const listening = new AbortController();
  function note({ target, key }: KeyboardEvent) {
    const hunks = hunksIn(box);
    const hunk = /^\p{L}$/u.test(key) ? hunks.find((own) => own === target) : undefined;
    acted = hunk && { hunk, file: fileOf(hunk), before: hunks.slice(0, hunks.indexOf(hunk)) };
  }
  box.addEventListener("keydown", note, listening);
  // Scrolling takes hunks out of the page too.
  for (const event of ["wheel", "pointerdown"]) box.addEventListener(event, () => (acted = undefined), listening);

  const changes = new MutationObserver(() => {
    if (!acted || acted.hunk.isConnected || document.activeElement !== document.body) return;
    const { file, before } = acted;
    // Files above may have come into the page, now that the list is shorter.
    const next = hunksIn(box).find((own) => !before.includes(own) && fileOf(own) >= file);
    if (!next) return;
    acted = undefined;
    box.scrollTop += next.getBoundingClientRect().top - box.getBoundingClientRect().top - HEADER;
    next.focus({ preventScroll: true });
  });
  changes.observe(box, { childList: true, subtree: true });
  return () => {
    listening.abort();
    changes.disconnect();
  };
}

function step(box: HTMLElement, direction: 1 | -1): void {
  const hunks = hunksIn(box);
  const view = box.getBoundingClientRect();
  const below = (hunk: HTMLElement) => hunk.getBoundingClientRect().top - view.top - HEADER;
  const inView = (hunk: HTMLElement) => below(hunk) <= view.height && below(hunk) + hunk.offsetHeight >= 0;

  const current = hunks.findIndex((hunk) => hunk === document.activeElement && inView(hunk));
  const nearest = direction > 0 ? hunks.find((hunk) => below(hunk) >= -2) : hunks.findLast((hunk) => below(hunk) < -2);
  const target = current < 0 ? nearest : hunks[current + direction];
  // Only files near the view are in the page. With no hunk among them, a page on brings more.
  box.scrollTop += target ? below(target) : direction * view.height;
  target?.focus({ preventScroll: true });
}
