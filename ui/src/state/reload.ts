import type { StoreApi } from "zustand";
import { useCommentEdits } from "./comments";
import { allDrafts, flushAllDrafts } from "./drafts";
import { imagesSaved } from "./images";
import { preferencesSaved } from "./preferences";

const PREFIX = "treadle.reload.";
const handOvers: (() => void)[] = [];

/** Carries a form that the engine does not keep over a reload that `saveForReload` prepared. */
export function keepAcrossReload<T>(name: string, store: StoreApi<T>, revive = (saved: T) => saved): void {
  handOvers.push(() => {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(store.getState()));
    // If the reload is called off, a later one must not bring back an old form.
    const stop = store.subscribe(() => {
      sessionStorage.removeItem(PREFIX + name);
      stop();
    });
  });
  try {
    const saved = sessionStorage.getItem(PREFIX + name);
    sessionStorage.removeItem(PREFIX + name);
    if (saved !== null) store.setState(revive(JSON.parse(saved) as T), true);
  } catch {
    // With no storage, nothing was handed over.
  }
}

/** Saves all that can be saved. It resolves to whether a reload would now lose no text. */
export async function saveForReload(): Promise<boolean> {
  await Promise.all([imagesSaved(), preferencesSaved()]);
  await flushAllDrafts();
  try {
    for (const handOver of handOvers) handOver();
  } catch {
    return false;
  }
  return !hasUnsavedText();
}

/** A field such as the plan's form holds its text nowhere but in the page. */
function hasUnsavedText(): boolean {
  const drafts = allDrafts();
  // Comments and file edits are inside a draft, as JSON.
  const isSaved = (typed: string) => drafts.some(({ text }) => text === typed || text.includes(JSON.stringify(typed)));
  const fields = document.querySelectorAll<HTMLTextAreaElement | HTMLInputElement>(
    "textarea, .request input[type=text]",
  );
  return (
    drafts.some(({ error }) => error !== null) ||
    Object.values(useCommentEdits.getState()).some(Boolean) ||
    [...fields].some(({ value }) => value.trim() !== "" && !isSaved(value))
  );
}
