import { useState } from "react";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { FormField, FormProblem } from "../../components/FormField";
import { ErrorNotice, Notice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { TextField } from "../../components/TextField";
import type { Provider, ProviderId } from "../../generated/api";
import { t } from "../../messages";
import { useProviderCommand } from "../../state/models";
import { HeaderFields } from "./HeaderFields";
import { fieldsOf, type ProviderFields, readFields } from "./providerFields";
import { RemoveProvider } from "./RemoveProvider";

interface Props {
  /** With none, the form adds one. */
  provider?: Provider;
  taken?: ProviderId[];
  onAdded?: (provider: ProviderId) => void;
}

/** The address and options of a server. Most need only the address, so the rest is folded. */
export function ProviderForm({ provider, taken = [], onAdded }: Props) {
  const [fields, setFields] = useState(() => fieldsOf(provider));
  const [advanced, setAdvanced] = useState(false);
  const [problem, setProblem] = useState<string>();
  const saving = useProviderCommand("save_provider");
  const builtIn = provider?.kind === "server";

  function change(part: Partial<ProviderFields>) {
    setFields({ ...fields, ...part });
    setProblem(undefined);
    if (saving.isSuccess) saving.reset();
  }

  function save() {
    if (saving.isPending) return;
    const input = readFields(fields, taken);
    if ("problem" in input) return setProblem(input.problem);
    saving.mutate(input, {
      onSuccess() {
        setFields((now) => (now.headers === fields.headers ? { ...now, headers: null } : now));
        onAdded?.(input.provider);
      },
    });
  }

  const field = (key: "name" | "url" | "timeout" | "keyCommand") => ({
    value: fields[key],
    onChange: (text: string) => change({ [key]: text }),
    onEnter: save,
  });
  const url = {
    label: t.models.url,
    placeholder: provider?.id === "azure" ? t.providerForm.azurePlaceholder : t.models.urlPlaceholder,
    ...field("url"),
  };
  const protocol = (
    <div className="form-field">
      <span>{t.providerForm.protocol}</span>
      <Segmented
        label={t.providerForm.protocol}
        options={t.providerForm.protocols}
        value={fields.protocol}
        onChange={(chosen) => change({ protocol: chosen })}
      />
    </div>
  );

  return (
    <>
      {builtIn ? (
        <div className="setup-row">
          <TextField {...url} />
          <Button disabled={saving.isPending || fields.url.trim() === ""} onClick={save}>
            {t.models.saveUrl}
          </Button>
        </div>
      ) : (
        <>
          <div className={provider ? undefined : "form-pair"}>
            {!provider && (
              <FormField label={t.providerForm.name} placeholder={t.providerForm.namePlaceholder} {...field("name")} />
            )}
            <FormField {...url} />
          </div>
          {protocol}
        </>
      )}
      <div className="setup-fold">
        <Fold label={t.providerForm.advanced} open={advanced} onChange={setAdvanced} />
        {t.providerForm.advanced}
      </div>
      {advanced && (
        <div className="setup-advanced">
          {builtIn && protocol}
          <div className="form-pair">
            <FormField
              label={t.providerForm.timeout}
              placeholder={t.providerForm.timeoutPlaceholder}
              hint={t.providerForm.timeoutHint}
              {...field("timeout")}
            />
            <FormField
              label={t.providerForm.keyCommand}
              placeholder={t.providerForm.keyCommandPlaceholder}
              hint={t.providerForm.keyCommandHint}
              {...field("keyCommand")}
            />
          </div>
          <HeaderFields
            saved={provider?.options?.headerNames ?? []}
            headers={fields.headers}
            onChange={(headers) => change({ headers })}
          />
          <label className="setup-row">
            <input
              type="checkbox"
              aria-label={t.providerForm.allowHttp}
              checked={fields.allowsHttp}
              onChange={({ target }) => change({ allowsHttp: target.checked })}
            />
            {t.providerForm.allowHttp}
          </label>
        </div>
      )}
      {fields.allowsHttp && (
        <Notice tone="warning" text={t.providerForm.httpWarning} hint={t.providerForm.httpWarningHint} />
      )}
      <FormProblem text={problem} />
      {saving.error && !problem && <ErrorNotice error={saving.error} />}
      {(advanced || !builtIn) && (
        <div className="setup-row setup-actions">
          <Button look={provider ? "plain" : "primary"} disabled={saving.isPending} onClick={save}>
            {t.providerForm.save}
          </Button>
          <span className="spacer dim small" role="status">
            {saving.isSuccess && t.common.saved}
          </span>
          {provider?.kind === "custom" && <RemoveProvider provider={provider} />}
        </div>
      )}
    </>
  );
}
