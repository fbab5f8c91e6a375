import { Button } from "../../components/Button";
import { positioned } from "../../components/positioned";
import type { Choice, Question, Request } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { restoreSpans } from "../../text/spans";
import { NO_REPLY, QuestionField, type Reply } from "./QuestionField";
import { RequestFrame } from "./RequestFrame";
import { useAnswer } from "./useAnswer";

const unsentReplies = new Map<string, Record<number, Reply>>();

export function Questions({ request, questions }: { request: Request; questions: Question[] }) {
  const { ready, error, answer } = useAnswer(request.id);
  const [replies = {}, setReplies] = useRemembered(unsentReplies, request.id);
  const choices = questions.map((_, position) => toChoice(replies[position] ?? NO_REPLY));
  const answered = choices.filter(({ options, text }) => options.length > 0 || text).length;
  const complete = answered === questions.length;
  const submit = () => complete && answer({ type: "choices", choices });

  const actions = (
    <>
      <Button look="primary" disabled={!ready || !complete} onClick={submit}>
        {t.requests.answer}
      </Button>
      <span className="spacer dim small">
        {questions.length > 1 && t.requests.answered(answered, questions.length)}
      </span>
      <Button disabled={!ready} onClick={() => answer({ type: "deny", reason: null })}>
        {t.requests.skip}
      </Button>
    </>
  );
  return (
    <RequestFrame request={request} title={t.requests.questions(questions.length)} error={error} actions={actions}>
      <div className="questions">
        {positioned(questions).map(([position, question]) => (
          <QuestionField
            key={position}
            question={question}
            reply={replies[position] ?? NO_REPLY}
            onChange={(reply) => setReplies({ ...replies, [position]: reply })}
            onEnter={submit}
          />
        ))}
      </div>
    </RequestFrame>
  );
}

function toChoice({ options, text }: Reply): Choice {
  return { options: options.toSorted((a, b) => a - b), text: restoreSpans(text.trim()) || null };
}
