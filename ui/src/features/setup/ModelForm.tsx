import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Provider } from "../../generated/api";
import { t } from "../../messages";
import { connectModel } from "../../state/models";
import { restoreSpans, spellOut } from "../../text/spans";

interface Props {
  provider: Provider;
  /** The default model's name, if it is one of this provider's. */
  current: string | undefined;
}

export function ModelForm({ provider: { id, models }, current }: Props) {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? spellOut(current ?? models[0] ?? "");
  const name = restoreSpans(text.trim());

  const wanted = useRef<AbortController>(null);
  useEffect(() => () => wanted.current?.abort(), []);
  const test = useMutation({
    mutationFn: () => {
      wanted.current = new AbortController();
      return connectModel(`${id}/${name}`, wanted.current.signal);
    },
  });
  const canTest = name !== "" && !test.isPending;
  const start = () => canTest && test.mutate();

  function cancel() {
    wanted.current?.abort();
    test.reset();
  }

  return (
    <>
      <h3 className="models-heading">{t.models.name}</h3>
      {models.length > 0 && (
        <fieldset className="model-names" aria-label={t.models.suggestions}>
          {models.map((model) => (
            <button key={model} type="button" aria-pressed={model === name} onClick={() => setTyped(spellOut(model))}>
              <ShownText text={model} />
            </button>
          ))}
        </fieldset>
      )}
      <div className="setup-row">
        <TextField
          label={t.models.name}
          placeholder={t.models.namePlaceholder}
          value={text}
          onChange={setTyped}
          onEnter={start}
        />
        {test.isPending && <Button onClick={cancel}>{t.common.cancel}</Button>}
        <Button look="primary" disabled={!canTest} onClick={start}>
          {t.models.test}
        </Button>
      </div>
      {test.error ? (
        <ErrorNotice error={test.error} />
      ) : (
        <p className="dim small" role="status">
          {test.isPending ? t.models.testing : t.models.testHint}
        </p>
      )}
    </>
  );
}
