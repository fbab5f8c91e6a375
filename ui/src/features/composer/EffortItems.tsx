import { MenuGroup, MenuItem } from "../../components/MenuItem";
import type { Effort } from "../../generated/api";
import { t } from "../../messages";

const OFFERED = [null, "low", "medium", "high", "max"] as const;

interface Props {
  effort: Effort | null;
  onChoose: (effort: Effort | null) => void;
}

export default function EffortItems({ effort, onChoose }: Props) {
  return (
    <MenuGroup heading={t.composer.effortHeading}>
      {OFFERED.map((offered) => (
        <MenuItem
          key={offered}
          label={offered ? t.composer.effort[offered] : t.composer.effortDefault}
          checked={offered === effort}
          onSelect={() => onChoose(offered)}
        />
      ))}
    </MenuGroup>
  );
}
