import { useCallback, useEffect, useInsertionEffect, useLayoutEffect, useSyncExternalStore } from "react";
import { LANGUAGE } from "../messages/choice";
import { flushAllDrafts } from "../state/drafts";
import { useLayout } from "../state/layout";
import { usePreferences } from "../state/preferences";
import { useShownTheme } from "../state/theme";

/** Ties the app to the language, to the system's theme, to the window's width and to the window losing focus. */
export function useEnvironment(): void {
  const theme = usePreferences((preferences) => preferences.theme);
  const systemTheme = useMedia("(prefers-color-scheme: dark)") ? "dark" : "light";
  const shown = theme === "system" ? systemTheme : theme;
  // Before any view measures itself, or the page would be laid out twice.
  useInsertionEffect(() => {
    document.documentElement.lang = LANGUAGE;
    document.documentElement.dataset.theme = shown;
  }, [shown]);
  useLayoutEffect(() => useShownTheme.setState(shown, true), [shown]);

  const narrow = useMedia("(max-width: 879px)");
  useLayoutEffect(() => useLayout.setState((old) => (old.narrow === narrow ? old : { narrow, cover: null })), [narrow]);

  useEffect(() => {
    const listening = new AbortController();
    for (const event of ["blur", "pagehide"]) window.addEventListener(event, flushAllDrafts, listening);
    return () => listening.abort();
  }, []);
}

function useMedia(query: string): boolean {
  const watch = useCallback(
    (changed: () => void) => {
      const media = matchMedia(query);
      media.addEventListener("change", changed);
      return () => media.removeEventListener("change", changed);
    },
    [query],
  );
  return useSyncExternalStore(watch, () => matchMedia(query).matches);
}
