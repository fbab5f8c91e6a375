import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal } from "@xterm/xterm";
import { terminalView as t } from "../messages/terminal";
import { IS_MAC } from "./keys";
import { themeOf, token } from "./theme";

const SCROLLBACK_LINES = 10_000;
const FONT_SIZE = 12;

/** Opens xterm in `host`, with its DOM renderer. */
export async function openEmulator(host: HTMLElement, dark: boolean, onLink: (url: string) => void): Promise<Terminal> {
  const fontFamily = token("font-mono");
  // xterm measures its cells once. If the font does not load, it measures the fallback.
  await document.fonts.load(`${FONT_SIZE}px ${fontFamily}`).catch(console.error);

  const links = {
    activate: (event: MouseEvent, url: string) => (IS_MAC ? event.metaKey : event.ctrlKey) && onLink(url),
    hover: (_: MouseEvent, url: string) => host.setAttribute("title", t.openLink(IS_MAC, url)),
    leave: () => host.removeAttribute("title"),
  };
  Terminal.strings.promptLabel = t.input;
  const terminal = new Terminal({
    // The Unicode tables and the marks of a search need it.
    allowProposedApi: true,
    scrollback: SCROLLBACK_LINES,
    fontFamily,
    fontSize: FONT_SIZE,
    lineHeight: 1.1,
    minimumContrastRatio: 4.5,
    overviewRuler: { width: 8 },
    theme: themeOf(dark),
    linkHandler: links,
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.loadAddon(new WebLinksAddon(links.activate, links));
  terminal.open(host);
  return terminal;
}
