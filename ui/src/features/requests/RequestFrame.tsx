import type { ReactNode } from "react";
import { ErrorNotice } from "../../components/Notice";
import { StateIcon } from "../../components/StateIcon";
import type { ApiError } from "../../generated/api";

interface Props {
  title: string;
  facts?: ReactNode;
  error: ApiError | null;
  actions: ReactNode;
  children: ReactNode;
}

export function RequestFrame({ title, facts, error, actions, children }: Props) {
  return (
    <section className="request" aria-label={title}>
      <header>
        <StateIcon state="needsInput" />
        <h2 className="spacer">
          <span role="alert">{title}</span>
        </h2>
        {facts}
      </header>
      {children}
      {error && <ErrorNotice error={error} />}
      <div className="request-actions">{actions}</div>
    </section>
  );
}
