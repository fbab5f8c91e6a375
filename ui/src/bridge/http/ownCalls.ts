import type { ApiError, Calls, DraftSlot, ItemId, Preferences, ThreadId } from "../../generated/api";
import { pairing } from "../../messages/lazy";
import { store, stored } from "./storage";

export type OwnCalls = { [Name in keyof Calls]?: (input: Calls[Name]["input"]) => Calls[Name]["output"] };

const NOT_STORED: ApiError = { code: "storage", message: pairing.notStored, hint: null };
const NOT_A_WEB_LINK: ApiError = { code: "invalidInput", message: pairing.notWebLink, hint: null };

/** What the window asks of the engine and a browser does for itself. Only the loss of a draft is worth an error. */
export function ownCalls(usual: Preferences): OwnCalls {
  return {
    load_preferences: () => ({ ...usual, ...savedPreferences() }),
    save_preferences(preferences) {
      store("preferences", JSON.stringify(preferences));
      return null;
    },
    load_draft: (slot) => stored(draftKey(slot)) ?? "",
    save_draft({ slot, text }) {
      if (!store(draftKey(slot), text || null)) throw NOT_STORED;
      return null;
    },
    save_position({ thread, item }) {
      store(`position.${thread}`, item);
      return null;
    },
    draft_images: () => [],
    set_in_view: () => null,
    open_link({ url }) {
      if (!/^https?:\/\//i.test(url)) throw NOT_A_WEB_LINK;
      window.open(url, "_blank", "noopener,noreferrer");
      return null;
    },
  };
}

export function savedPosition(thread: ThreadId): ItemId | null {
  return stored(`position.${thread}`);
}

function draftKey({ type, ...of }: DraftSlot): string {
  return ["draft", type, ...Object.values(of)].join(".");
}

/** A record that cannot be read is replaced at the next change. */
function savedPreferences(): Partial<Preferences> {
  try {
    return JSON.parse(stored("preferences") ?? "{}") as Partial<Preferences>;
  } catch {
    return {};
  }
}
