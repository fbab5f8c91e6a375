import { useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { type IconState, StateIcon } from "../../components/StateIcon";
import type { Project, Trust, TrustState } from "../../generated/api";
import { t } from "../../messages";
import { useAccessCommand } from "../../state/access";
import TrustDialog from "./TrustDialog";

const ICONS: Record<TrustState, IconState> = {
  notNeeded: "waiting",
  untrusted: "needsInput",
  changed: "needsInput",
  trusted: "done",
};

export function TrustStatus({ project, trust: { state, items } }: { project: Project; trust: Trust }) {
  const [reviewing, setReviewing] = useState(false);
  const withdraw = useAccessCommand("trust_project");
  return (
    <>
      <div className="beside trust-status">
        <StateIcon state={ICONS[state]} />
        <div className="spacer">
          <h3>{t.trust.state[state]}</h3>
          <p className="dim small">{t.trust.stateHint[state](items.length)}</p>
        </div>
        {(state === "trusted" || state === "changed") && (
          <Button look="quiet" onClick={() => withdraw.mutate({ project: project.id, version: null })}>
            {t.trust.withdraw}
          </Button>
        )}
        {state !== "notNeeded" && <Button onClick={() => setReviewing(true)}>{t.trust.review}</Button>}
      </div>
      {withdraw.error && <ErrorNotice error={withdraw.error} />}
      {reviewing && <TrustDialog project={project} onClose={() => setReviewing(false)} />}
    </>
  );
}
