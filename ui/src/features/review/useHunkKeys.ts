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
}

function step(box: HTMLElement, direction: 1 | -1): void {
  const hunks = [...box.querySelectorAll<HTMLElement>("[data-hunk]")];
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
