// biome-ignore-all lint/style/noRestrictedGlobals: the language is needed before the engine can be asked

export type Language = "en" | "zh-CN";
export type LanguageChoice = Language | "system";

const KEY = "treadle.language";

/** The first of the browser's languages that there is a catalogue for. Traditional Chinese has none. */
export function systemLanguage(preferred: readonly string[]): Language {
  const known = preferred.find((tag) => /^(en(-|$)|zh(-(hans|cn|sg)(-|$)|$))/i.test(tag));
  return known && /^zh/i.test(known) ? "zh-CN" : "en";
}

export function languageChoice(): LanguageChoice {
  try {
    const saved = localStorage.getItem(KEY);
    return saved === "en" || saved === "zh-CN" ? saved : "system";
  } catch {
    return "system";
  }
}

/** It returns whether the browser took the change. */
export function saveLanguageChoice(choice: LanguageChoice): boolean {
  try {
    localStorage.setItem(KEY, choice);
    return true;
  } catch {
    return false;
  }
}

export function languageOf(choice: LanguageChoice): Language {
  return choice === "system" ? systemLanguage(navigator.languages) : choice;
}

/** The language of this page. Modules read the catalogue as they load, so only a reload changes it. */
export const LANGUAGE = languageOf(languageChoice());
