import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Provider } from "../../generated/api";
import { t } from "../../messages";
import { useProviderCommand } from "../../state/models";
import { restoreSpans, spellOut } from "../../text/spans";
import { kindOf } from "./providerKinds";

interface Props {
  provider: Provider;
  keychain: boolean;
}

/** What a provider needs before it can be used: a key, a running server or an address. */
export function ProviderAccess({ provider, keychain }: Props) {
  const { id, ready, address, problem } = provider;
  const kind = kindOf(id);
  return (
    <>
      {kind === "custom" && <ServerUrl saved={address} />}
      {problem && <ErrorNotice error={problem} />}
      {kind !== "local" && <Key provider={provider} keychain={keychain} />}
      {kind === "local" && !problem && (
        <p className="dim">
          <ShownText
            text={ready && address ? t.models.serverAt(address) : t.models.serverSilent(t.models.provider[id])}
          />
        </p>
      )}
    </>
  );
}

function ServerUrl({ saved }: { saved: string | null }) {
  const [url, setUrl] = useState(spellOut(saved ?? ""));
  const server = useProviderCommand("set_server");
  const canSave = url.trim() !== "" && !server.isPending;
  const save = () => canSave && server.mutate({ url: restoreSpans(url.trim()) });
  return (
    <>
      <div className="setup-row">
        <TextField
          label={t.models.url}
          placeholder={t.models.urlPlaceholder}
          value={url}
          onChange={setUrl}
          onEnter={save}
        />
        <Button disabled={!canSave} onClick={save}>
          {t.models.saveUrl}
        </Button>
      </div>
      {server.error && <ErrorNotice error={server.error} />}
    </>
  );
}

/** The key itself never comes here: the engine reads the clipboard. */
function Key({ provider: { id, key, keyVariable }, keychain }: Props) {
  const paste = useProviderCommand("paste_key");
  const forget = useProviderCommand("forget_key");
  const busy = paste.isPending || forget.isPending;
  const error = paste.submittedAt > forget.submittedAt ? paste.error : forget.error;
  const variable = keyVariable ?? t.models.theEnvironment;
  const optional = kindOf(id) === "custom";

  if (key === "environment" || (!keychain && optional)) {
    return (
      <p className="dim">
        <ShownText
          text={key === "environment" ? t.models.keyInEnvironment(variable) : t.models.noKeychainOptional(variable)}
        />
      </p>
    );
  }
  if (!keychain) return <Notice tone="warning" text={t.models.noKeychain(variable)} />;

  const howTo = optional ? t.models.keyOptional : t.models.keyHowTo;
  return (
    <>
      <div className="setup-row setup-key">
        <p className="dim">{key === "keychain" ? t.models.keyInKeychain : howTo}</p>
        {key === "keychain" && (
          <Button disabled={busy} onClick={() => forget.mutate({ provider: id })}>
            {t.models.forgetKey}
          </Button>
        )}
        <Button
          look={key === "none" && !optional ? "primary" : "plain"}
          disabled={busy}
          onClick={() => paste.mutate({ provider: id })}
        >
          <ClipboardPaste />
          {t.models.pasteKey}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
