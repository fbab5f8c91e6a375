import { MenuItem } from "../../components/MenuItem";
import type { Mode } from "../../generated/api";
import { t } from "../../messages";

const OFFERED = ["ask", "acceptEdits", "full"] as const;

export default function ModeItems({ mode, onChoose }: { mode: Mode; onChoose: (mode: Mode) => void }) {
  return OFFERED.map((offered) => (
    <MenuItem
      key={offered}
      label={t.composer.mode[offered]}
      hint={t.composer.modeHint[offered]}
      checked={offered === mode}
      onSelect={() => onChoose(offered)}
    />
  ));
}
