import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import { t } from "../messages";
import { setPreferences, usePreferences } from "../state/preferences";

const NARROWEST = 300;
const KEY_STEP = 32;

/** The pane's left edge. The layout keeps room for the thread, so the width saved is the one the pane really got. */
export function PaneResizer() {
  const edge = useRef<HTMLHRElement>(null);
  const saved = usePreferences((preferences) => preferences.paneWidth);
  const width = () => edge.current?.parentElement?.offsetWidth ?? NARROWEST;
  const bounded = (wanted: number) => Math.round(Math.max(NARROWEST, wanted));

  function drag(event: PointerEvent) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    usePreferences.setState({ paneWidth: bounded(window.innerWidth - event.clientX) });
  }

  function moveByArrow({ key }: KeyboardEvent) {
    const step = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[key];
    if (step) setPreferences({ paneWidth: bounded(width() + step) });
  }

  return (
    <hr
      ref={edge}
      className="pane-resizer"
      tabIndex={0}
      aria-label={t.pane.resize}
      aria-orientation="vertical"
      aria-valuemin={NARROWEST}
      aria-valuemax={window.innerWidth}
      aria-valuenow={saved ?? NARROWEST}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onPointerUp={() => setPreferences({ paneWidth: width() })}
      onDoubleClick={() => setPreferences({ paneWidth: null })}
      onKeyDown={moveByArrow}
    />
  );
}
