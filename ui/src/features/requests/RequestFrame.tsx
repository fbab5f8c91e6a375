import type { ReactNode } from "react";
import { ErrorNotice } from "../../components/Notice";
import { StateIcon } from "../../components/StateIcon";
import type { ApiError } from "../../generated/api";
import { Countdown } from "./Countdown";

interface Props {
  title: string;
  facts?: ReactNode;
  expiresAt: number | null;
  /** Allowing it gives up the sandbox. */
  serious?: boolean;
  error: ApiError | null;
  actions: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function RequestFrame({ title, facts, expiresAt, serious, error, actions, footer, children }: Props) {
  return (
    <section className="request" aria-label={title} data-serious={serious}>
      <header>
        <StateIcon state="needsInput" />
        <h2 className="spacer">
          <span role="alert">{title}</span>
        </h2>
        {expiresAt !== null && <Countdown until={expiresAt} />}
        {facts}
      </header>
      {children}
      {error && <ErrorNotice error={error} />}
      <div className="request-actions">{actions}</div>
      {footer}
    </section>
  );
}
