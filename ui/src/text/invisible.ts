/** Controls, format characters (bidi and zero-width among them) and blanks that pass for a space. */
const INVISIBLE = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

export function hasInvisible(text: string): boolean {
  return INVISIBLE.test(text);
}

/** Cuts text so that each invisible character is a piece of its own. */
export function splitAtInvisible(text: string): string[] {
  return text.split(INVISIBLE).filter(Boolean);
}

export function codePointLabel(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}
