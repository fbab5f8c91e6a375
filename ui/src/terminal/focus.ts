import type { Terminal } from "@xterm/xterm";

/** The window can focus this frame, but nothing in it. So whatever the frame itself gets is passed to the terminal. */
export function followFocus(terminal: Pick<Terminal, "focus" | "textarea">): void {
  const take = () => document.activeElement === document.body && terminal.focus();
  window.addEventListener("focus", take);
  if (document.hasFocus()) take();

  // WebKit lets a frame of another origin move the focus only once the user has touched it, as with this first key.
  document.body.addEventListener("keydown", (event) => {
    if (event.target !== document.body) return;
    terminal.focus();
    const { key, code, keyCode, ctrlKey, shiftKey, altKey, metaKey } = event;
    const init = { key, code, keyCode, ctrlKey, shiftKey, altKey, metaKey, bubbles: true, cancelable: true };
    if (terminal.textarea?.dispatchEvent(new KeyboardEvent("keydown", init)) === false) event.preventDefault();
  });
}
