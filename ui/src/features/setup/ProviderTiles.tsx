import { useId } from "react";
import { StateIcon } from "../../components/StateIcon";
import type { Provider, ProviderId } from "../../generated/api";
import { t } from "../../messages";
import { kindOf } from "./providerKinds";

interface Props {
  providers: Provider[];
  chosen: ProviderId | undefined;
  onChoose: (provider: ProviderId) => void;
}

export function ProviderTiles({ providers, chosen, onChoose }: Props) {
  const id = useId();
  return (
    <fieldset className="providers" aria-label={t.models.providers}>
      {providers.map((provider) => (
        <button
          key={provider.id}
          type="button"
          aria-label={t.models.provider[provider.id]}
          aria-describedby={id + provider.id}
          aria-pressed={provider.id === chosen}
          onClick={() => onChoose(provider.id)}
        >
          <strong>{t.models.provider[provider.id]}</strong>
          <span id={id + provider.id}>{describe(provider)}</span>
          {(provider.ready || provider.problem) && <StateIcon state={provider.ready ? "done" : "failed"} />}
        </button>
      ))}
    </fieldset>
  );
}

function describe({ id, ready, problem, models }: Provider): string {
  const kind = kindOf(id);
  if (ready) return kind === "hosted" ? t.models.keyFound : t.models.running(models.length);
  if (problem) return t.models.hasProblem;
  return { hosted: t.models.noKey, local: t.models.notRunning, custom: t.models.noAddress }[kind];
}
