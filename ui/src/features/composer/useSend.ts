import { useRef, useState } from "react";
import { toApiError } from "../../bridge/errors";
import { type ApiError, LIMITS } from "../../generated/api";
import { t } from "../../messages";
import { type Draft, draftText } from "../../state/drafts";
import { type MessageSlot, sendDraft } from "../../state/sending";
import { byteSize } from "../../text/quantities";

type Attempt = { type: "pending" } | { type: "empty" } | { type: "failed"; error: ApiError };

/** Sends the slot's draft, and says why when it cannot. */
export function useSend(slot: MessageSlot, draft: Draft) {
  const [last, setLast] = useState<{ slot: MessageSlot; attempt: Attempt } | null>(null);
  const inFlight = useRef(new Set<MessageSlot>());
  const attempt = last?.slot === slot ? last.attempt : undefined;

  async function send() {
    const text = draftText(slot);
    if (inFlight.current.has(slot) || tooLongHint(text)) return;
    if (text.trim() === "") return setLast({ slot, attempt: { type: "empty" } });

    inFlight.current.add(slot);
    setLast({ slot, attempt: { type: "pending" } });
    try {
      await sendDraft(slot);
      setLast(null);
    } catch (error) {
      setLast({ slot, attempt: { type: "failed", error: toApiError(error) } });
    } finally {
      inFlight.current.delete(slot);
    }
  }

  const unsaved = draft.error && t.composer.draftNotSaved(draft.error.message);
  return {
    send,
    pending: attempt?.type === "pending",
    hint: tooLongHint(draft.text) ?? (attempt?.type === "empty" ? t.composer.empty : unsaved),
    error: attempt?.type === "failed" ? attempt.error : null,
    clear() {
      if (attempt?.type === "empty") setLast(null);
    },
  };
}

function tooLongHint(text: string): string | undefined {
  // A UTF-16 unit takes at most three bytes, so ordinary messages are never encoded just to be measured.
  if (text.length * 3 <= LIMITS.messageBytes) return undefined;
  const bytes = new TextEncoder().encode(text).length;
  return bytes > LIMITS.messageBytes ? t.composer.tooLong(byteSize(bytes), byteSize(LIMITS.messageBytes)) : undefined;
}
