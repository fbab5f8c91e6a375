import { ChevronDown, Plus, X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { MenuGroup, MenuItem } from "../../components/MenuItem";
import { Notice } from "../../components/Notice";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import { t } from "../../messages";
import { providerName, useProviders } from "../../state/models";
import { agentName } from "../../text/otherAgents";
import { spellOut } from "../../text/spans";

interface Props {
  models: string[];
  /** Otherwise only the first is shown, and the rest are kept. */
  several: boolean;
  onChange: (models: string[]) => void;
}

export function ModelFields({ models, several, onChange }: Props) {
  const words = t.agents.start;
  const shown = several ? models : models.slice(0, 1);
  const agent = shown.map((model) => agentName(model.trim())).find(Boolean);
  return (
    <div className="form-field spacer">
      <span>{several ? words.models : words.model}</span>
      {positioned(shown).map(([index, model]) => {
        const label = several ? words.nthModel(index + 1) : words.model;
        const change = (next: string) => onChange(models.with(index, next));
        return (
          <div key={index} className="start-model">
            <TextField label={label} placeholder={words.modelPlaceholder} value={model} onChange={change} />
            <Menu label={words.choose(label)} className="icon-button" items={<Known model={model} onChoose={change} />}>
              <ChevronDown />
            </Menu>
            {several && models.length > 1 && (
              <IconButton icon={X} label={words.remove(label)} onClick={() => onChange(models.toSpliced(index, 1))} />
            )}
          </div>
        );
      })}
      {several && (
        <Button look="quiet" onClick={() => onChange([...models, ""])}>
          <Plus />
          {words.addModel}
        </Button>
      )}
      {agent && <Notice tone="warning" text={t.otherAgents.outside(agent)} />}
    </div>
  );
}

function Known({ model, onChoose }: { model: string; onChoose: (model: string) => void }) {
  const { data, isPending, error } = useProviders();
  const ready = data?.providers.filter((provider) => provider.ready && provider.models.length > 0) ?? [];
  if (ready.length === 0) {
    return (
      <p className="menu-heading" role="status">
        <ShownText text={error?.message ?? (isPending ? t.composer.lookingForModels : t.agents.start.noModels)} />
      </p>
    );
  }
  return ready.map((provider) => (
    <MenuGroup key={provider.id} heading={providerName(provider)}>
      {provider.models.map((name) => {
        const full = spellOut(`${provider.id}/${name}`);
        return (
          <MenuItem
            key={full}
            label={agentName(full) ?? name}
            checked={full === model}
            onSelect={() => onChoose(full)}
          />
        );
      })}
    </MenuGroup>
  ));
}
