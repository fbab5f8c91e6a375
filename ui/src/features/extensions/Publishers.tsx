import { useState } from "react";
import { Button } from "../../components/Button";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Publisher, Shown } from "../../generated/api";
import { t } from "../../messages";
import { useSourceCommand } from "../../state/extensions";
import { spellOut } from "../../text/spans";
import { FieldsForm } from "./FieldsForm";

export function Publishers({ publishers }: { publishers: Publisher[] }) {
  const { mutate, isPending, error } = useSourceCommand("trust_publisher");
  const [revoking, setRevoking] = useState<Shown | null>(null);
  return (
    <section>
      <div>
        <h2>{t.plugins.publishers}</h2>
        <p className="dim">{t.plugins.publishersHint}</p>
      </div>
      {publishers.length === 0 ? (
        <p className="rows dim">{t.plugins.noPublishers}</p>
      ) : (
        <ul className="rows" aria-label={t.plugins.publishers}>
          {publishers.map(({ name, key }) => (
            <li key={name} className="beside">
              <div className="spacer">
                <ShownText text={name} />
                <p className="mono dim">
                  <ShownText text={key} />
                </p>
              </div>
              <Button
                look="quiet"
                aria-label={t.extensions.on(t.plugins.revoke, spellOut(name))}
                onClick={() => setRevoking(name)}
              >
                {t.plugins.revoke}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <FieldsForm
        fields={{
          name: { label: t.plugins.publisherName, narrow: true },
          key: { label: t.plugins.publisherKey, placeholder: t.plugins.keyExample },
        }}
        action={t.plugins.addPublisher}
        pending={isPending}
        error={error}
        onSubmit={(values, onSuccess) => mutate(values, { onSuccess })}
      />
      {revoking !== null && <RevokeDialog name={revoking} onClose={() => setRevoking(null)} />}
    </section>
  );
}

function RevokeDialog({ name, onClose }: { name: Shown; onClose: () => void }) {
  const { mutate, isPending, error } = useSourceCommand("revoke_publisher");
  return (
    <ConfirmDialog
      title={t.plugins.revokeTitle(name)}
      confirm={t.plugins.revoke}
      busy={isPending}
      onConfirm={() => mutate({ name }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>{t.plugins.revokeHint}</p>
      {error && <ErrorNotice error={error} />}
    </ConfirmDialog>
  );
}
