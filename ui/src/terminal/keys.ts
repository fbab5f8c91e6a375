export const IS_MAC = navigator.userAgent.includes("Mac");

export const KEYS = { copy: "C", paste: "V", find: "F", quote: "L" };

export type KeyAction = keyof typeof KEYS | "hide";

/** The keys that the shell does not get. Ctrl with a letter is the shell's, but for the drawer's own key. */
export function actionOf(event: KeyboardEvent): KeyAction | undefined {
  const { ctrlKey, metaKey, shiftKey, altKey, key, code } = event;
  if (altKey || metaKey !== IS_MAC || ctrlKey === IS_MAC) return undefined;
  // On a layout without Latin letters, the key's place stands in for its letter.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace(/^Key/, "");
  if (letter === "J" && !shiftKey) return "hide";
  if (shiftKey === IS_MAC) return undefined;
  return (Object.keys(KEYS) as (keyof typeof KEYS)[]).find((action) => KEYS[action] === letter);
}
