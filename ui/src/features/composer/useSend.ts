import { useRef, useState } from "react";
import { toApiError } from "../../bridge/errors";
import { type ApiError, type Delivery, LIMITS } from "../../generated/api";
import { t } from "../../messages";
import { type Draft, draftText } from "../../state/drafts";
import { type MessageSlot, sendDraft, whyNotSendable } from "../../state/sending";
import { byteSize } from "../../text/quantities";

type Attempt = { type: "pending" } | { type: "refused"; text: string } | { type: "failed"; error: ApiError };

/** Sends the slot's draft, and says why when it cannot. */
export function useSend(slot: MessageSlot, draft: Draft) {
  const [last, setLast] = useState<{ slot: MessageSlot; attempt: Attempt } | null>(null);
  const inFlight = useRef(new Set<MessageSlot>());
  const attempt = last?.slot === slot ? last.attempt : undefined;

  // A refusal is about the text as it stood.
  if (attempt?.type === "refused" && attempt.text !== draft.text) setLast(null);

  async function send(delivery: Delivery) {
    const text = draftText(slot);
    if (inFlight.current.has(slot) || tooLongHint(text)) return;
    if (whyNotSendable(slot)) return setLast({ slot, attempt: { type: "refused", text } });

    inFlight.current.add(slot);
    setLast({ slot, attempt: { type: "pending" } });
    try {
      await sendDraft(slot, delivery);
      setLast(null);
    } catch (error) {
      setLast({ slot, attempt: { type: "failed", error: toApiError(error) } });
    } finally {
      inFlight.current.delete(slot);
    }
  }

  const refused = attempt?.type === "refused" && whyNotSendable(slot);
  const unsaved = draft.error && t.composer.draftNotSaved(draft.error.message);
  return {
    send,
    pending: attempt?.type === "pending",
    hint: tooLongHint(draft.text) ?? (refused || unsaved),
    error: attempt?.type === "failed" ? attempt.error : null,
  };
}

function tooLongHint(text: string): string | undefined {
  // A UTF-16 unit takes at most three bytes, so ordinary messages are never encoded just to be measured.
  if (text.length * 3 <= LIMITS.messageBytes) return undefined;
  const bytes = new TextEncoder().encode(text).length;
  return bytes > LIMITS.messageBytes ? t.composer.tooLong(byteSize(bytes), byteSize(LIMITS.messageBytes)) : undefined;
}
