import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { FormProblem } from "../../components/FormField";
import { Menu } from "../../components/Menu";
import { MenuGroup, MenuItem } from "../../components/MenuItem";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import { t } from "../../messages";
import { isModelName, providerName, useProviders } from "../../state/models";
import { restoreSpans, spellOut } from "../../text/spans";

interface Props {
  label: string;
  /** The button's text. */
  action: string;
  text: string;
  onChange: (text: string) => void;
  /** Returns why the model will not do, if it will not. */
  onChoose: (model: string) => string | undefined;
}

/** A model's full name, typed or taken from those that the providers list. Other agents are not offered. */
export function ModelField({ label, action, text, onChange, onChoose }: Props) {
  const [problem, setProblem] = useState<string>();
  const choose = (model: string) => setProblem(isModelName(model) ? onChoose(model) : t.composer.otherModelHint);
  const chooseTyped = () => choose(restoreSpans(text.trim()));

  function type(next: string) {
    setProblem(undefined);
    onChange(next);
  }

  function pick(model: string) {
    onChange(spellOut(model));
    choose(model);
  }

  return (
    <>
      <div className="setup-row">
        <div className="model-field">
          <TextField
            label={label}
            placeholder={t.fallbacks.placeholder}
            value={text}
            onChange={type}
            onEnter={chooseTyped}
          />
          <Menu label={t.fallbacks.choose(label)} className="icon-button" items={<ListedModels onPick={pick} />}>
            <ChevronDown />
          </Menu>
        </div>
        <Button onClick={chooseTyped}>{action}</Button>
      </div>
      <FormProblem text={problem} />
    </>
  );
}

function ListedModels({ onPick }: { onPick: (model: string) => void }) {
  const { data, error } = useProviders();
  const listing =
    data?.providers.filter(({ kind, ready, models }) => kind !== "agent" && ready && models.length > 0) ?? [];
  if (listing.length === 0) {
    return (
      <p className="menu-heading" role="status">
        <ShownText text={error?.message ?? (data ? t.fallbacks.noneToChoose : t.composer.lookingForModels)} />
      </p>
    );
  }
  return listing.map((provider) => (
    <MenuGroup key={provider.id} heading={providerName(provider)}>
      {provider.models.map((name) => (
        <MenuItem key={name} label={name} onSelect={() => onPick(`${provider.id}/${name}`)} />
      ))}
    </MenuGroup>
  ));
}
