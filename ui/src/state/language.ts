import { create } from "zustand";
import { LANGUAGE, type LanguageChoice, languageChoice, languageOf, saveLanguageChoice } from "../messages/choice";
import { language as words } from "../messages/lazy";
import { saveForReload } from "./reload";
import { showToast } from "./toasts";

/** Each language is named in itself, so that it can be found from any other. */
export const LANGUAGES: Record<LanguageChoice, string> = { system: words.system, en: "English", "zh-CN": "简体中文" };

export const useLanguageChoice = create(languageChoice);

/** Another language reloads the page, so it asks first if that would lose text. */
export async function chooseLanguage(choice: LanguageChoice): Promise<void> {
  if (languageOf(choice) === LANGUAGE || (await saveForReload())) return apply(choice);
  const action = { label: words.anyway, run: () => saveForReload().then(() => apply(choice)) };
  showToast({ kind: "error", text: words.unsaved, hint: words.unsavedHint, action });
}

function apply(choice: LanguageChoice): void {
  if (!saveLanguageChoice(choice)) showToast({ kind: "error", text: words.notStored });
  else if (languageOf(choice) === LANGUAGE) useLanguageChoice.setState(choice, true);
  else location.reload();
}
