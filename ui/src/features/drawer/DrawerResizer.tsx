import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import { t } from "../../messages";
import { setPreferences, usePreferences } from "../../state/preferences";

const LOWEST = 120;
const KEY_STEP = 32;

/** The drawer's top edge. The layout keeps room for the composer, so the height saved is the one it really got. */
export function DrawerResizer() {
  const edge = useRef<HTMLHRElement>(null);
  const saved = usePreferences((preferences) => preferences.drawerHeight);
  const height = () => edge.current?.parentElement?.offsetHeight ?? LOWEST;
  const bounded = (wanted: number) => Math.round(Math.max(LOWEST, wanted));

  function drag(event: PointerEvent) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    usePreferences.setState({ drawerHeight: bounded(window.innerHeight - event.clientY) });
  }

  function moveByArrow({ key }: KeyboardEvent) {
    const step = { ArrowUp: KEY_STEP, ArrowDown: -KEY_STEP }[key];
    if (step) setPreferences({ drawerHeight: bounded(height() + step) });
  }

  return (
    <hr
      ref={edge}
      className="drawer-resizer"
      tabIndex={0}
      aria-label={t.drawer.resize}
      aria-valuemin={LOWEST}
      aria-valuemax={window.innerHeight}
      aria-valuenow={saved ?? LOWEST}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onPointerUp={() => setPreferences({ drawerHeight: height() })}
      onDoubleClick={() => setPreferences({ drawerHeight: null })}
      onKeyDown={moveByArrow}
    />
  );
}
