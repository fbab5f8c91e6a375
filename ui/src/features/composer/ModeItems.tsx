import { MenuItem } from "../../components/MenuItem";
import type { Mode, ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { useModeOffers } from "../../state/modes";

interface Props {
  project: ProjectId;
  mode: Mode;
  onChoose: (mode: Mode) => void;
}

export default function ModeItems({ project, mode, onChoose }: Props) {
  return useModeOffers(project).map((offer) => (
    <MenuItem
      key={offer.mode}
      label={t.composer.mode[offer.mode]}
      hint={offer.hint}
      checked={offer.mode === mode}
      disabled={offer.locked}
      onSelect={() => onChoose(offer.mode)}
    />
  ));
}
