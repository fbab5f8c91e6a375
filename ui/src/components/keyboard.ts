/** WebKit sends the key that confirms input-method text after composition has ended, with key code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

export function isEnter(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !isComposing(event);
}

export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio])");
}

const POPUP = "[role=dialog], [role=alertdialog], [role=menu]";

/** Whether a dialog or a menu has the keys. The key itself may have just closed it. */
export function isForPopup({ target }: KeyboardEvent): boolean {
  return (target instanceof Element && target.closest(POPUP) !== null) || document.querySelector(POPUP) !== null;
}
