import type { Header, Protocol, Provider, ProviderId, SaveProvider } from "../../generated/api";
import { t } from "../../messages";
import { restoreSpans, spellOut } from "../../text/spans";

/** A provider as it stands in its form. */
export interface ProviderFields {
  name: string;
  url: string;
  protocol: Protocol;
  timeout: string;
  /** Null keeps those that are saved. */
  headers: Header[] | null;
  keyCommand: string;
  allowsHttp: boolean;
}

export function fieldsOf(provider: Provider | undefined): ProviderFields {
  const options = provider?.options;
  return {
    name: provider?.id ?? "",
    url: spellOut(provider?.address ?? ""),
    protocol: options?.protocol ?? "chat",
    timeout: options && provider.address ? String(options.timeoutSeconds) : "",
    headers: null,
    keyCommand: spellOut(options?.keyCommand ?? ""),
    allowsHttp: options?.allowsHttp ?? false,
  };
}

/** What to save, or why it cannot be saved. `taken` holds the names that a new provider may not have. */
export function readFields(fields: ProviderFields, taken: ProviderId[]): SaveProvider | { problem: string } {
  const clean = (text: string) => restoreSpans(text.trim());
  const [provider, url, timeout] = [clean(fields.name), clean(fields.url), clean(fields.timeout)];
  const headers = fields.headers
    ?.map(({ name, value }) => ({ name: clean(name), value: clean(value) }))
    .filter(({ name, value }) => name || value);

  if (!/^[a-z\d][a-z\d-]*$/.test(provider)) return { problem: t.providerForm.badName };
  if (taken.includes(provider)) return { problem: t.providerForm.nameTaken(provider) };
  if (url === "") return { problem: t.providerForm.needsUrl };
  if (!/^([1-9]\d{0,5})?$/.test(timeout)) return { problem: t.providerForm.badTimeout };
  if (headers?.some(({ name, value }) => !name || !value)) return { problem: t.providerForm.incompleteHeader };
  return {
    provider,
    url,
    protocol: fields.protocol,
    timeoutSeconds: timeout ? Number(timeout) : null,
    headers: headers ?? null,
    keyCommand: clean(fields.keyCommand) || null,
    allowsHttp: fields.allowsHttp,
  };
}
