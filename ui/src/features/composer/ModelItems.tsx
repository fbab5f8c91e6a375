import { isRemote } from "../../bridge/transport";
import { MenuGroup, MenuItem, MenuSeparator } from "../../components/MenuItem";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { openDialog, openSettings } from "../../state/dialogs";
import { providerName, useProviders } from "../../state/models";
import { agentName, isAgentModel } from "../../text/otherAgents";

interface Props {
  model: string;
  onChoose: (model: string) => void;
  onOther: () => void;
}

export default function ModelItems({ model, onChoose, onOther }: Props) {
  const { data, isPending, error } = useProviders();
  const ready = data?.providers.filter((provider) => provider.ready && provider.models.length > 0) ?? [];
  const listed = ready.some(({ id, models }) => models.some((name) => `${id}/${name}` === model));
  const item = (full: string, label: string) => (
    <MenuItem key={full} label={agentName(full) ?? label} checked={full === model} onSelect={() => onChoose(full)} />
  );

  return (
    <>
      {!listed && <MenuGroup heading={t.composer.currentModel}>{item(model, model)}</MenuGroup>}
      {ready.map((provider) => (
        <MenuGroup key={provider.id} heading={providerName(provider)}>
          {provider.models.map((name) => item(`${provider.id}/${name}`, name))}
        </MenuGroup>
      ))}
      {(isPending || error) && (
        <p className="menu-heading" role="status">
          <ShownText text={error?.message ?? t.composer.lookingForModels} />
        </p>
      )}
      <MenuSeparator />
      <MenuItem label={t.composer.otherModel} onSelect={onOther} />
      {!isAgentModel(model) && !isRemote() && (
        <MenuItem label={t.composer.modelDetails} onSelect={() => openDialog({ type: "modelDetails", model })} />
      )}
      {!isRemote() && <MenuItem label={t.composer.connectProvider} onSelect={() => openSettings("providers")} />}
    </>
  );
}
