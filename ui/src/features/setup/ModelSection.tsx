import { RefreshCw } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import type { ProviderId } from "../../generated/api";
import { t } from "../../messages";
import { splitModel, useProviders, useSetup } from "../../state/models";
import { GettingAModel } from "./GettingAModel";
import { ModelForm } from "./ModelForm";
import { ProviderAccess } from "./ProviderAccess";
import { ProviderTiles } from "./ProviderTiles";

/** Choosing a provider, giving it what it needs, and testing a model. Mounting it looks for providers. */
export function ModelSection() {
  const { data, error, isFetching, refetch } = useProviders();
  const current = splitModel(useSetup((setup) => setup.defaultModel) ?? "");
  const [chosen, setChosen] = useState<ProviderId>();

  const lookAgain = (
    <Button look="quiet" disabled={isFetching} onClick={() => refetch()}>
      <RefreshCw />
      {t.models.lookAgain}
    </Button>
  );
  if (error) return <ErrorNotice error={error}>{lookAgain}</ErrorNotice>;
  if (!data) {
    return (
      <p className="models-looking" role="status">
        {t.models.looking}
      </p>
    );
  }

  const { providers, keychain } = data;
  const firstReady = providers.find(({ ready }) => ready);
  const provider = providers.find(({ id }) => id === (chosen ?? current.provider)) ?? firstReady ?? providers[0];
  return (
    <div className="models">
      {!firstReady && <GettingAModel keychain={keychain} />}
      <div className="models-heading">
        <h3>{t.models.providers}</h3>
        {lookAgain}
      </div>
      <ProviderTiles providers={providers} chosen={provider?.id} onChoose={setChosen} />
      {provider && (
        <div key={provider.id} className="models">
          <ProviderAccess provider={provider} keychain={keychain} />
          {/* A server that cannot list its models may still answer for one. */}
          {(provider.ready || (provider.id === "compatible" && provider.address)) && (
            <ModelForm provider={provider} current={provider.id === current.provider ? current.name : undefined} />
          )}
        </div>
      )}
    </div>
  );
}
