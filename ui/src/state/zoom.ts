import { setPreferences, usePreferences } from "./preferences";

/** In percent. */
export const ZOOMS = [50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300];
export const USUAL_ZOOM = 100;

export function stepZoom(direction: 1 | -1): void {
  const now = usePreferences.getState().zoom ?? USUAL_ZOOM;
  const zoom = direction > 0 ? ZOOMS.find((step) => step > now) : ZOOMS.findLast((step) => step < now);
  if (zoom) setPreferences({ zoom });
}
