import { ChevronDown } from "lucide-react";
import type { Shown } from "../generated/api";
import { t } from "../messages";
import { spellOut } from "../text/spans";
import { Menu } from "./Menu";
import { MenuItem } from "./MenuItem";
import { ShownText } from "./ShownText";

export interface SelectOption<Value> {
  value: Value;
  label: Shown;
  hint?: string;
  disabled?: boolean;
}

interface Props<Value> {
  label: string;
  options: SelectOption<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One choice among more than fit in a row. Import it only from a lazily loaded module. */
export function Select<Value extends string | null>({ label, options, value, onChange }: Props<Value>) {
  const chosen = options.find((option) => option.value === value)?.label ?? "";
  const items = options.map(({ value: own, ...item }) => (
    <MenuItem key={String(own)} {...item} checked={own === value} onSelect={() => onChange(own)} />
  ));
  return (
    <Menu label={t.common.choice(label, spellOut(chosen))} look="plain" className="select" items={items}>
      <span className="truncate">
        <ShownText text={chosen} />
      </span>
      <ChevronDown />
    </Menu>
  );
}
