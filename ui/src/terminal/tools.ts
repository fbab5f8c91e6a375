import type { Terminal } from "@xterm/xterm";
import { terminalView as t } from "../messages/terminal";
import { copy } from "./clipboard";
import { button, element, icon } from "./elements";
import { findBar } from "./findBar";
import { actionOf, IS_MAC, KEYS } from "./keys";
import { HIDE_DRAWER } from "./signal";

/** Search, copy and quote, as buttons over the terminal's corner and as keys. */
export function addTools(terminal: Terminal, onQuote: (text: string) => void, onProblem: (text: string) => void): void {
  const find = findBar(terminal);
  const actions = {
    find: find.open,
    copy() {
      if (terminal.hasSelection() && !copy(terminal.getSelection())) onProblem(t.copyFailed);
    },
    quote() {
      if (terminal.hasSelection()) onQuote(terminal.getSelection());
    },
    hide: () => window.parent.postMessage(HIDE_DRAWER, "*"),
  };

  function tool(action: "find" | "copy" | "quote", content?: Node): HTMLElement {
    const made = button(t[action], actions[action], content);
    made.title = t.withKey(t[action], IS_MAC, KEYS[action]);
    return made;
  }

  const onSelection = element("div", { className: "tools", hidden: true }, tool("quote"), tool("copy"));
  const opener = element("div", { className: "tools opener" }, tool("find", icon("search")));
  document.body.append(element("div", { className: "corner" }, onSelection, find.bar, opener));
  terminal.onSelectionChange(() => {
    onSelection.hidden = !terminal.hasSelection();
  });

  terminal.attachCustomKeyEventHandler((event) => actionOf(event) === undefined);
  window.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    // The webview pastes by itself, which needs no permission to read the clipboard.
    if (action === undefined || action === "paste") return;
    event.preventDefault();
    if (!event.repeat) actions[action]();
  });
}
