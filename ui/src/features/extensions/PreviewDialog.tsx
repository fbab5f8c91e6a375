import { useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { ErrorNotice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { useArmed } from "../../components/useArmed";
import type { PluginPreview, Shown } from "../../generated/api";
import { t } from "../../messages";
import { useSourceCommand } from "../../state/extensions";
import { useCommand } from "../../state/queries";
import { showToast } from "../../state/toasts";
import { FieldsForm } from "./FieldsForm";
import { PreviewFacts, PreviewParts } from "./PreviewFacts";

interface Props {
  preview: PluginPreview;
  onInstalled?: () => void;
  onClose: () => void;
}

export function PreviewDialog({ preview, onInstalled, onClose }: Props) {
  const { id, name, description, parts, replaces } = preview;
  const [signature, setSignature] = useState(preview.signature);
  const { mutate, isPending, error } = useCommand("install_plugin");
  const armed = useArmed(id);
  const same = replaces.type === "same";
  const runsLater = parts.some(({ kind }) => kind === "hook" || kind === "server");

  function installed() {
    showToast({ kind: "note", text: t.plugins.installed(name) });
    onInstalled?.();
    onClose();
  }

  const title = same ? t.plugins.sameTitle(name) : t.plugins.previewTitle(name);
  return (
    <Dialog title={<ShownText text={title} />} size="medium" onClose={() => isPending || onClose()}>
      <Scroller className="dialog-body plugin-preview" label={t.plugins.preview}>
        <RevealInvisible value={true}>
          {description && (
            <p>
              <ShownText text={description} />
            </p>
          )}
          <PreviewFacts preview={{ ...preview, signature }} />
          {signature.type === "unknown" && (
            <TrustSigner
              publicKey={signature.key}
              onTrusted={(publisher) => setSignature({ type: "trusted", publisher })}
            />
          )}
          <PreviewParts parts={parts} />
        </RevealInvisible>
      </Scroller>
      <footer className="dialog-foot">
        {error && <ErrorNotice error={error} />}
        <div className="beside">
          <p className="spacer dim small">
            {!same && t.common.sentences([t.plugins.runsNothing, runsLater && t.plugins.runsLater])}
          </p>
          <Button disabled={isPending} onClick={onClose}>
            {same ? t.plugins.keep : t.common.cancel}
          </Button>
          {!same && (
            <Button
              look="primary"
              disabled={!armed || isPending || signature.type === "unknown"}
              onClick={() => mutate({ preview: id }, { onSuccess: installed })}
            >
              {t.plugins.install}
            </Button>
          )}
        </div>
      </footer>
    </Dialog>
  );
}

function TrustSigner({ publicKey, onTrusted }: { publicKey: Shown; onTrusted: (publisher: string) => void }) {
  const { mutate, isPending, error } = useSourceCommand("trust_publisher");
  return (
    <div className="dialog-section">
      <h3>{t.plugins.trustSigner}</h3>
      <p className="dim">{t.plugins.trustSignerHint}</p>
      <pre className="exact">
        <ShownText text={publicKey} />
      </pre>
      <FieldsForm
        fields={{ name: { label: t.plugins.signerName } }}
        action={t.plugins.trustPublisher}
        pending={isPending}
        error={error}
        onSubmit={({ name }) => mutate({ name, key: publicKey }, { onSuccess: () => onTrusted(name) })}
      />
    </div>
  );
}
