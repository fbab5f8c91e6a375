import { useMutation } from "@tanstack/react-query";
import { ArrowDown, ArrowUp, X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { saveFallbacks, useSetup } from "../../state/models";
import { isAgentModel } from "../../text/otherAgents";
import { spellOut } from "../../text/spans";
import { ModelField } from "./ModelField";

export function Fallbacks() {
  const models = useSetup((setup) => setup.fallbackModels);
  const [text, setText] = useState("");
  const saving = useMutation({ mutationFn: saveFallbacks });

  /** Each change starts from the saved list, so a second one waits until the first has landed. */
  function save(next: string[], onSuccess?: () => void) {
    if (!saving.isPending) saving.mutate(next, { onSuccess });
  }

  function add(model: string) {
    if (isAgentModel(model)) return t.otherAgents.noFallback;
    if (models.includes(model)) return t.fallbacks.listed;
    save([...models, model], () => setText(""));
    return undefined;
  }

  function move(model: string, at: number, to: number) {
    if (to >= 0 && to < models.length) save(models.toSpliced(at, 1).toSpliced(to, 0, model));
  }

  return (
    <section>
      <div>
        <h2>{t.fallbacks.title}</h2>
        <p className="dim">{t.fallbacks.hint}</p>
      </div>
      {models.length === 0 ? (
        <p className="fallbacks dim">{t.fallbacks.none}</p>
      ) : (
        <ol className="fallbacks" aria-label={t.fallbacks.title}>
          {models.map((model, at) => (
            <li key={model}>
              <span className="dim small">{at + 1}</span>
              <span className="spacer truncate">
                <ShownText text={model} />
              </span>
              <IconButton
                icon={ArrowUp}
                label={t.fallbacks.up(spellOut(model))}
                aria-disabled={at === 0}
                onClick={() => move(model, at, at - 1)}
              />
              <IconButton
                icon={ArrowDown}
                label={t.fallbacks.down(spellOut(model))}
                aria-disabled={at === models.length - 1}
                onClick={() => move(model, at, at + 1)}
              />
              <IconButton
                icon={X}
                label={t.fallbacks.remove(spellOut(model))}
                onClick={() => save(models.toSpliced(at, 1))}
              />
            </li>
          ))}
        </ol>
      )}
      <ModelField label={t.fallbacks.field} action={t.fallbacks.add} text={text} onChange={setText} onChoose={add} />
      {saving.error && <ErrorNotice error={saving.error} />}
    </section>
  );
}
