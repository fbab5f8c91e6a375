import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Shown } from "../generated/api";
import { isComposing } from "./keyboard";

interface Saving {
  saved: string;
  /** Resolves to why it could not be saved, if so. */
  trySaving: (typed: string) => Promise<Shown | undefined>;
  onEdit: () => void;
  /** With the field gone, the reason needs another place. */
  onLost: (typed: string, problem: Shown) => void;
}

/** A text field's props. Enter or leaving it saves, and Esc takes the edit back. What cannot be saved stays in the field. */
export function useSavedOnLeaving({ saved, trySaving, onEdit, onLost }: Saving) {
  const [typed, setTyped] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const saving = useRef<string>(undefined);

  function edit(text: string | undefined) {
    setTyped(text);
    onEdit();
  }

  async function save() {
    if (typed === undefined || saving.current === typed) return;
    saving.current = typed;
    const problem = await trySaving(typed);
    saving.current = undefined;
    if (!problem) setTyped((now) => (now === typed ? undefined : now));
    else if (!field.current) onLost(typed, problem);
  }

  // A click outside can close the view before the field is left, and what was typed must not vanish unsaid.
  const removed = useEffectEvent(() => void save());
  useEffect(() => () => removed(), []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape" || typed === undefined || isComposing(event.nativeEvent)) return;
    event.stopPropagation();
    edit(undefined);
  }

  return { ref: field, value: typed ?? saved, onChange: edit, onEnter: save, onBlur: save, onKeyDown };
}
