import { ClipboardPaste } from "lucide-react";
import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Provider } from "../../generated/api";
import { t } from "../../messages";
import { useProviderCommand } from "../../state/models";
import { ProviderForm } from "./ProviderForm";
import { PullOffer } from "./PullOffer";

interface Props {
  provider: Provider;
  keychain: boolean;
}

/** What a provider needs before it can be used: a key, a running server or an address. */
export function ProviderAccess({ provider, keychain }: Props) {
  const { kind, ready, address, problem, pullOffer } = provider;
  if (pullOffer) return <PullOffer provider={provider.id} offer={pullOffer} />;
  return (
    <>
      {(kind === "server" || kind === "custom") && <ProviderForm provider={provider} />}
      {problem && <ErrorNotice error={problem} />}
      {kind !== "local" && <Key provider={provider} keychain={keychain} />}
      {kind === "local" && !problem && (
        <p className="dim">
          <ShownText text={ready && address ? t.models.serverAt(address) : t.models.serverSilent(provider.name)} />
        </p>
      )}
    </>
  );
}

/** The key itself never comes here: the engine reads the clipboard. */
function Key({ provider: { id, kind, key, keyVariable }, keychain }: Props) {
  const paste = useProviderCommand("paste_key");
  const forget = useProviderCommand("forget_key");
  const busy = paste.isPending || forget.isPending;
  const error = paste.submittedAt > forget.submittedAt ? paste.error : forget.error;
  const variable = keyVariable ?? t.models.theEnvironment;
  const optional = kind === "custom" || id === "compatible";

  if (key === "command") return <p className="dim">{t.models.keyFromCommand}</p>;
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
