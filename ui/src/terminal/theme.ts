import type { ITheme } from "@xterm/xterm";

export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** The window's colours. Programs use black and white as grounds too, so those stay dark and light in both themes. */
export function themeOf(dark: boolean): ITheme {
  const hues = { red: 1, green: 2, yellow: 3, blue: 4, magenta: 5, cyan: 6 };
  const colours = Object.entries(hues).flatMap(([name, number]) => [
    [name, token(`ansi-${number}`)],
    [`bright${name.charAt(0).toUpperCase()}${name.slice(1)}`, token(`ansi-${number}`)],
  ]);
  return {
    ...Object.fromEntries(colours),
    background: token("background"),
    foreground: token("text"),
    cursor: token("text"),
    cursorAccent: token("background"),
    selectionBackground: `${token("accent")}4d`,
    scrollbarSliderBackground: token("line-strong"),
    overviewRulerBorder: token("background"),
    black: token(dark ? "fill" : "text"),
    brightBlack: token("dim"),
    white: token(dark ? "text" : "line-strong"),
    brightWhite: "#ffffff",
  };
}
