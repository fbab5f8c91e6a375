import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import type { ProviderId } from "../../generated/api";
import { t } from "../../messages";
import { splitModel, useProviders, useSetup } from "../../state/models";
import { AgentOffer } from "./AgentOffer";
import { GettingAModel } from "./GettingAModel";
import { ModelForm } from "./ModelForm";
import { ProviderAccess } from "./ProviderAccess";
import { ProviderForm } from "./ProviderForm";
import { ProviderTiles } from "./ProviderTiles";

/** Choosing a provider, giving it what it needs, and testing a model. Mounting it looks for providers. */
export function ModelSection() {
  const { data, error, isFetching, refetch } = useProviders();
  const current = splitModel(useSetup((setup) => setup.defaultModel) ?? "");
  const [chosen, setChosen] = useState<ProviderId | null>();

  const lookAgain = (
    <Button look="quiet" disabled={isFetching} onClick={() => refetch()}>
      <RefreshCw />
      {t.models.lookAgain}
    </Button>
  );
  if (error && !data) return <ErrorNotice error={error}>{lookAgain}</ErrorNotice>;
  if (!data) {
    return (
      <p className="models-looking" role="status">
        {t.models.looking}
      </p>
    );
  }

  const { keychain } = data;
  const providers = data.providers.filter(({ kind }) => kind !== "agent");
  const agents = data.providers.find(({ kind, models }) => kind === "agent" && models.length > 0);
  const firstReady = providers.find(({ ready }) => ready);
  const provider =
    providers.find(({ id }) => id === (chosen ?? current.provider)) ??
    firstReady ??
    providers.find(({ pullOffer }) => pullOffer) ??
    providers[0];
  const adding = chosen === null || !provider;
  return (
    <div className="models">
      {agents && !firstReady && <AgentOffer provider={agents} />}
      {!firstReady && <GettingAModel keychain={keychain} />}
      <div className="models-heading">
        <h3>{t.models.providers}</h3>
        {lookAgain}
      </div>
      {error && <ErrorNotice error={error} />}
      <ProviderTiles providers={providers} chosen={adding ? null : provider.id} onChoose={setChosen} />
      {adding ? (
        <ProviderForm taken={providers.map(({ id }) => id)} onAdded={setChosen} />
      ) : (
        <div key={provider.id} className="models">
          <ProviderAccess provider={provider} keychain={keychain} />
          {/* A server that cannot list its models may still answer for one. */}
          {(provider.pullOffer
            ? provider.models.length > 0
            : provider.ready || (provider.options && provider.address)) && (
            <ModelForm provider={provider} current={provider.id === current.provider ? current.name : undefined} />
          )}
        </div>
      )}
      {agents && firstReady && <AgentOffer provider={agents} />}
    </div>
  );
}
