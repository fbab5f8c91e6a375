import type { ReactNode } from "react";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import type { ApiError, Request } from "../../generated/api";
import { t } from "../../messages";
import { Countdown } from "./Countdown";

interface Props {
  request: Request;
  title: string;
  facts?: ReactNode;
  /** Allowing it gives up the sandbox. */
  serious?: boolean;
  error: ApiError | null;
  actions: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function RequestFrame({ request, title, facts, serious, error, actions, footer, children }: Props) {
  const { expiresAt, subagent } = request;
  return (
    <section className="request" aria-label={title} data-serious={serious} tabIndex={-1} data-part>
      <header>
        <StateIcon state="needsInput" />
        <h2 className="spacer">
          <span role="alert">{title}</span>
        </h2>
        {expiresAt !== null && <Countdown until={expiresAt} />}
        {facts}
      </header>
      {subagent !== null && (
        <p className="dim truncate">
          <ShownText text={t.subagents.asks(subagent)} />
        </p>
      )}
      {children}
      {error && <ErrorNotice error={error} />}
      <div className="request-actions">{actions}</div>
      {footer}
    </section>
  );
}
