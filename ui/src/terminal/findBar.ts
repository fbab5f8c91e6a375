import { SearchAddon } from "@xterm/addon-search";
import type { Terminal } from "@xterm/xterm";
import { terminalView as t } from "../messages/terminal";
import { button, element, icon } from "./elements";
import { token } from "./theme";

export function findBar(terminal: Terminal): { bar: HTMLElement; open: () => void } {
  const search = new SearchAddon();
  terminal.loadAddon(search);
  const mark = token("needs-you");
  const decorations = {
    matchBorder: mark,
    matchOverviewRuler: mark,
    activeMatchBorder: token("accent"),
    activeMatchColorOverviewRuler: token("accent"),
  };

  const field = element("input", { type: "text", placeholder: t.findPlaceholder, spellcheck: false });
  field.setAttribute("aria-label", t.find);
  const count = element("output", {});
  const previous = () => search.findPrevious(field.value, { decorations });
  const next = () => search.findNext(field.value, { decorations });
  const bar = element(
    "div",
    { className: "tools find", hidden: true },
    field,
    count,
    button(t.previous, previous, icon("up")),
    button(t.next, next, icon("down")),
    button(t.closeFind, close, icon("close")),
  );

  function close() {
    bar.hidden = true;
    search.clearDecorations();
    terminal.focus();
  }

  function open() {
    bar.hidden = false;
    field.focus();
    field.select();
  }

  search.onDidChangeResults(({ resultIndex, resultCount }) => {
    count.value = field.value === "" ? "" : t.matches(resultIndex, resultCount);
  });
  // The newest output is the likeliest, so a search goes upwards.
  field.addEventListener("input", () => {
    if (field.value === "") count.value = "";
    previous();
  });
  bar.addEventListener("keydown", ({ key, keyCode, shiftKey, isComposing, target }) => {
    // WebKit sends the key that confirms input-method text after composition has ended, with key code 229.
    if (isComposing || keyCode === 229) return;
    if (key === "Escape") close();
    else if (key === "Enter" && target === field) (shiftKey ? next : previous)();
  });
  return { bar, open };
}
