import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "../../components/Button";
import { Loading } from "../../components/Empty";
import { FormField, FormProblem } from "../../components/FormField";
import { ErrorNotice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { ShownText } from "../../components/ShownText";
import type { ModelFacts, ModelInfo } from "../../generated/api";
import { t } from "../../messages";
import { saveModelFacts, useModelInfo } from "../../state/models";
import {
  type AmountField,
  FACT_LABELS,
  type FactFields,
  type FactProblem,
  fieldsOfFacts,
  LIMIT_FIELDS,
  PRICE_FIELDS,
  readFacts,
} from "./factFields";

/** What is known of a model, to read, override or reset. Key it by the model. */
export function ModelDetails({ model }: { model: string }) {
  const { data, error, refetch } = useModelInfo(model);
  if (data) return <FactsForm model={model} info={data} />;
  if (!error) return <Loading />;
  return (
    <ErrorNotice error={error}>
      <Button onClick={() => refetch()}>{t.common.tryAgain}</Button>
    </ErrorNotice>
  );
}

function FactsForm({ model, info }: { model: string; info: ModelInfo }) {
  const [typed, setTyped] = useState<FactFields>();
  const [refused, setRefused] = useState<FactProblem>();
  const fields = typed ?? fieldsOfFacts(info.facts);
  const saving = useMutation({ mutationFn: (facts: ModelFacts | null) => saveModelFacts(model, facts) });

  function change(part: Partial<FactFields>) {
    setTyped({ ...fields, ...part });
    setRefused(undefined);
  }

  function store(facts: ModelFacts | null) {
    setRefused(undefined);
    saving.mutate(facts, { onSuccess: () => setTyped((now) => (now === typed ? undefined : now)) });
  }

  function save() {
    if (!typed || saving.isPending) return;
    const facts = readFacts(typed);
    if ("problem" in facts) setRefused(facts);
    else store(facts);
  }

  const amount = (field: AmountField) => (
    <FormField
      key={field}
      label={FACT_LABELS[field]}
      placeholder={field.startsWith("cache") && fields.inputMicros ? t.modelDetails.asInput : t.modelDetails.unknown}
      aria-invalid={refused?.field === field}
      value={fields[field]}
      onChange={(text) => change({ [field]: text })}
      onEnter={save}
    />
  );

  return (
    <div className="models">
      <div className="setup-row">
        <code className="truncate">
          <ShownText text={model} />
        </code>
        <span className="tag">{sourceOf(info)}</span>
      </div>
      <div className="model-facts">
        {LIMIT_FIELDS.map(amount)}
        <div className="form-field model-images">
          <span>{t.modelDetails.images}</span>
          <Segmented
            label={t.modelDetails.images}
            options={t.modelDetails.imageChoices}
            value={fields.images}
            onChange={(images) => change({ images })}
          />
        </div>
        {PRICE_FIELDS.map(amount)}
      </div>
      <p className="dim small">{t.modelDetails.units}</p>
      <FormProblem text={refused?.problem} />
      {saving.error && <ErrorNotice error={saving.error} />}
      <div className="setup-row setup-actions">
        <Button look="primary" disabled={!typed || saving.isPending} onClick={save}>
          {t.modelDetails.save}
        </Button>
        <span className="spacer dim small" role="status">
          {saving.isSuccess && !typed && t.common.saved}
        </span>
        {info.overridden && (
          <Button look="quiet" disabled={saving.isPending} onClick={() => store(null)}>
            {t.modelDetails.reset}
          </Button>
        )}
      </div>
    </div>
  );
}

function sourceOf({ facts, overridden }: ModelInfo): string {
  if (overridden) return t.modelDetails.overridden;
  return Object.values(facts).some((fact) => fact !== null) ? t.modelDetails.fromCatalogue : t.modelDetails.notListed;
}
