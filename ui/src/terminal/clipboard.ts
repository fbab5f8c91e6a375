import { element } from "./elements";

/** The page's origin may not count as secure, and then it has no `navigator.clipboard`. Call it from a key or a click. */
export function copy(text: string): boolean {
  const focused = document.activeElement;
  const holder = element("textarea", { className: "copying", value: text, readOnly: true });
  document.body.append(holder);
  holder.focus();
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
