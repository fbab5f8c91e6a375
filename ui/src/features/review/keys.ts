import type { KeyboardEvent } from "react";
import { isTyping } from "../../components/keyboard";

/** They act on the hunk that has the focus. With Shift, the first four act on its file. */
export const KEYS = { keep: "Y", revert: "X", stage: "S", unstage: "U", comment: "C", editor: "E", viewed: "V" };

type KeyAction = keyof typeof KEYS;

/** A key that is held down acts once, since the next hunk takes the place of one that has gone. */
export function keyAction({ nativeEvent: event, currentTarget }: KeyboardEvent): KeyAction | undefined {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return undefined;
  // React also brings the keys of a menu that lies elsewhere in the page.
  if (!(event.target instanceof Node && currentTarget.contains(event.target))) return undefined;
  const pressed = /^[ -~]+$/.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^Key/, "");
  return (Object.keys(KEYS) as KeyAction[]).find((action) => KEYS[action] === pressed);
}
