import { useState } from "react";
import { toApiError } from "../../bridge/errors";
import { pair } from "../../bridge/http/requests";
import { useSession } from "../../bridge/http/session";
import { Button } from "../../components/Button";
import { FormField } from "../../components/FormField";
import { Logo } from "../../components/Logo";
import { ErrorNotice, Notice } from "../../components/Notice";
import type { ApiError } from "../../generated/api";
import { pairing as words } from "../../messages/lazy";
import { deviceName } from "./deviceName";
import "./pairing.css";

export function PairingScreen() {
  const revoked = useSession((session) => session.revoked);
  const usualName = deviceName(navigator.userAgent);
  const [code, setCode] = useState("");
  const [name, setName] = useState(usualName);
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<ApiError>();
  const ready = code.trim() !== "" && !pending;

  function submit() {
    if (!ready) return;
    setPending(true);
    setError(undefined);
    pair(asPrinted(code), name.trim() || usualName)
      .catch((thrown: unknown) => setError(toApiError(thrown)))
      .finally(() => setPending(false));
  }

  return (
    <main className="pairing">
      <Logo size={44} />
      <h1>{words.title}</h1>
      <p className="dim">{words.intro}</p>
      {revoked && !error && <Notice tone="note" text={words.revoked} />}
      <FormField
        label={words.code}
        className="pairing-field"
        placeholder={words.codePlaceholder}
        autoCapitalize="characters"
        autoCorrect="off"
        autoComplete="one-time-code"
        enterKeyHint="go"
        value={code}
        onChange={setCode}
        onEnter={submit}
      />
      <FormField label={words.name} value={name} onChange={setName} onEnter={submit} />
      {error && <ErrorNotice error={error} />}
      <Button look="primary" disabled={!ready} onClick={submit}>
        {pending ? words.pairing : words.pair}
      </Button>
    </main>
  );
}

/** Case, spaces and the hyphen are awkward on a phone, so they do not count. */
function asPrinted(typed: string): string {
  return typed
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, "")
    .replace(/^(.{4})(?=.)/, "$1-");
}
