import { useEffect, useState } from "react";
import type { Answer, ApiError, RequestId } from "../../generated/api";
import { focusComposer } from "../../state/focus";
import { useCommand } from "../../state/queries";

/** A click or a key that was meant for the card before this one lands within this time. */
const ARMING_MS = 300;

export interface Answering {
  /** False while the card is new, and from the moment it is answered. */
  ready: boolean;
  error: ApiError | null;
  answer: (answer: Answer) => void;
}

export function useAnswer(request: RequestId): Answering {
  const [armed, setArmed] = useState(false);
  const { mutate, isPending, isSuccess, error } = useCommand("answer_request");

  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);

  const ready = armed && !isPending && !isSuccess;
  return {
    ready,
    error,
    answer(answer) {
      if (!ready) return;
      mutate({ request, answer });
      // The card is about to go, and would take the focus with it.
      focusComposer();
    },
  };
}
