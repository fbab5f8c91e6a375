import type { ReactNode } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { RevealInvisible } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Answer, Request } from "../../generated/api";
import { t } from "../../messages";
import { useRemembered } from "../../state/memory";
import { restoreSpans } from "../../text/spans";
import { AlwaysAllow } from "./AlwaysAllow";
import { Reason, toneOf } from "./Reason";
import { Registries } from "./Registries";
import { RequestFrame } from "./RequestFrame";
import { useAnswer } from "./useAnswer";

const denials = new Map<string, string>();

interface Props {
  request: Request;
  title: string;
  facts?: ReactNode;
  invisible: boolean;
  /** What allowing it answers, where the user has changed what would happen. */
  amended?: Answer;
  /** More buttons. */
  extras?: ReactNode;
  /** What would happen. */
  children: ReactNode;
}

/** What every approval has: why it asks, and the ways to answer. */
export function ApprovalFrame({ request, title, facts, invisible, amended, extras, children }: Props) {
  const { id, body, reason, rules } = request;
  const answering = useAnswer(id);
  const { ready, error, answer } = answering;
  const [denial = "", setDenial] = useRemembered(denials, id);
  const deny = () => answer({ type: "deny", reason: restoreSpans(denial.trim()) || null });
  const serious = toneOf(reason) === "danger";

  const actions = (
    <>
      <Button
        look={serious ? "plain" : "primary"}
        disabled={!ready}
        onClick={() => answer(amended ?? { type: "allow" })}
      >
        {amended ? t.requests.allowAmended : body.type === "check" ? t.requests.saveCheck : t.requests.allow}
      </Button>
      {rules.length > 0 && !amended && !isRemote() && <AlwaysAllow rules={rules} answering={answering} />}
      {extras}
      <div className="request-deny">
        <TextField
          className="request-reason"
          label={t.requests.reason}
          placeholder={t.requests.reasonPlaceholder}
          value={denial}
          onChange={setDenial}
          onEnter={() => denial.trim() && deny()}
        />
        <Button disabled={!ready} onClick={deny}>
          {t.requests.deny}
        </Button>
      </div>
    </>
  );
  const footer = body.type === "network" && body.registries.length > 0 && !isRemote() && (
    <Registries hosts={body.registries} answering={answering} />
  );
  return (
    <RequestFrame
      request={request}
      title={title}
      facts={facts}
      serious={serious}
      error={error}
      actions={actions}
      footer={footer}
    >
      <RevealInvisible value={true}>
        {children}
        {invisible && <p className="request-warning small">{t.requests.hasInvisible}</p>}
        <Reason reason={reason} />
      </RevealInvisible>
    </RequestFrame>
  );
}
