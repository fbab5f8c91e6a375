import { Button } from "../../components/Button";
import { ShownText } from "../../components/ShownText";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { openPlan } from "../../state/plans";
import type { Props } from "./Approvals";
import { RequestFrame } from "./RequestFrame";
import { type Answering, useAnswer } from "./useAnswer";

const words = t.plans.request;

/** It cannot be allowed here: a plan is approved in its tab, where its commands are shown. */
export function PlanRequest({ thread, request, body }: Props<"plan"> & { thread: ThreadId }) {
  const answering = useAnswer(request.id);
  return (
    <RequestFrame
      request={request}
      title={body.hasCards ? words.cards : words.plan}
      facts={<span className="tag">{t.plans.revision(body.revision)}</span>}
      error={answering.error}
      actions={
        <>
          <Button look="primary" onClick={() => openPlan(thread)}>
            {words.open}
          </Button>
          <NotNow {...answering} />
        </>
      }
    >
      <p className="request-path">
        <ShownText text={body.title} />
      </p>
      <p className="request-description">{body.hasCards ? words.cardsHint : words.hint}</p>
    </RequestFrame>
  );
}

export function PlanModeRequest({ request, body }: Props<"planMode">) {
  const answering = useAnswer(request.id);
  return (
    <RequestFrame
      request={request}
      title={words.mode}
      error={answering.error}
      actions={
        <>
          <Button look="primary" disabled={!answering.ready} onClick={() => answering.answer({ type: "allow" })}>
            {words.enter}
          </Button>
          <NotNow {...answering} />
        </>
      }
    >
      <p className="request-path">
        <ShownText text={body.reason} />
      </p>
      <p className="request-description">{words.modeHint}</p>
    </RequestFrame>
  );
}

function NotNow({ ready, answer }: Answering) {
  return (
    <Button disabled={!ready} onClick={() => answer({ type: "deny", reason: null })}>
      {words.notNow}
    </Button>
  );
}
