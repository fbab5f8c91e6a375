import { useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { useArmed } from "../../components/useArmed";
import type { Project, Trust } from "../../generated/api";
import { t } from "../../messages";
import { refreshAccess, useAccess, useAccessCommand } from "../../state/access";
import { TrustItems } from "./TrustItems";
import "./permissions.css";

export default function TrustDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const access = useAccess(project.id);
  const { mutate, isPending, error } = useAccessCommand("trust_project");
  // The list never changes while it is read. If the files do, the engine refuses this version, and it is shown anew.
  const [shown, setShown] = useState<Trust>();
  if (!shown && access.isSuccess && !access.isFetching) setShown(access.data.trust);
  const armed = useArmed(shown?.version ?? "");
  const undecided = shown?.state === "untrusted" || shown?.state === "changed";

  function trust() {
    if (!shown || !armed || isPending) return;
    mutate(
      { project: project.id, version: shown.version },
      { onSuccess: onClose, onError: ({ code }) => code === "stale" && setShown(undefined) },
    );
  }

  const title = shown?.state === "trusted" ? t.trust.trustedTitle(project.name) : t.trust.title(project.name);
  return (
    <Dialog title={<ShownText text={title} />} size="medium" onClose={onClose}>
      {!shown && access.error && <Failed title={t.permissions.failed} error={access.error} onRetry={refreshAccess} />}
      {!shown && !access.error && <Loading />}
      {shown && (
        <>
          <Scroller key={shown.version} className="dialog-body trust-body" label={t.trust.list}>
            <p className="dim">
              {undecided
                ? t.trust.lead
                : shown.state === "trusted"
                  ? t.trust.trustedLead
                  : t.trust.stateHint.notNeeded()}
            </p>
            <TrustItems trust={shown} />
          </Scroller>
          <footer className="trust-footer">
            {error?.code === "stale" && <Notice tone="warning" text={t.trust.stale} hint={t.trust.staleHint} />}
            {error && error.code !== "stale" && <ErrorNotice error={error} />}
            <div className="dialog-actions">
              <Button onClick={onClose}>{undecided ? t.trust.later : t.common.close}</Button>
              {undecided && (
                <Button look="primary" disabled={!armed || isPending} onClick={trust}>
                  {t.trust.confirm}
                </Button>
              )}
            </div>
          </footer>
        </>
      )}
    </Dialog>
  );
}
