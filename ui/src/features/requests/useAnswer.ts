import { useMutation } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { useArmed } from "../../components/useArmed";
import type { Answer, ApiError, RequestId } from "../../generated/api";
import { refreshAccess } from "../../state/access";
import { focusComposer } from "../../state/focus";

export interface Answering {
  /** False while the card is new, and from the moment it is answered. */
  ready: boolean;
  error: ApiError | null;
  answer: (answer: Answer) => void;
}

export function useAnswer(request: RequestId): Answering {
  const armed = useArmed(request);
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: async (answer: Answer) => {
      await call("answer_request", { request, answer });
      if (answer.type === "remember") void refreshAccess();
    },
  });

  const ready = armed && !isPending && !isSuccess;
  return {
    ready,
    error,
    answer(answer) {
      if (!ready) return;
      mutate(answer);
      // The card is about to go, and would take the focus with it.
      focusComposer();
    },
  };
}
