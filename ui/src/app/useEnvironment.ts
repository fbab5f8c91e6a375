import { useCallback, useEffect, useLayoutEffect, useSyncExternalStore } from "react";
import { LANGUAGE } from "../messages/choice";
import { flushAllDrafts } from "../state/drafts";
import { useLayout } from "../state/layout";
import { usePreferences } from "../state/preferences";
import { useShownTheme } from "../state/theme";

/** Ties the app to the language, to the system's theme, to the window's width and to the window losing focus. */
export function useEnvironment(): void {
  useLayoutEffect(() => document.documentElement.setAttribute("lang", LANGUAGE), []);

  const theme = usePreferences((preferences) => preferences.theme);
  const systemTheme = useMedia("(prefers-color-scheme: dark)") ? "dark" : "light";
  useLayoutEffect(() => {
    const shown = theme === "system" ? systemTheme : theme;
    document.documentElement.dataset.theme = shown;
    useShownTheme.setState(shown, true);
  }, [theme, systemTheme]);

  const narrow = useMedia("(max-width: 879px)");
  useLayoutEffect(() => useLayout.setState({ narrow, cover: null }), [narrow]);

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
