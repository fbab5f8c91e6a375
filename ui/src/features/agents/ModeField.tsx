import { useState } from "react";
import { FullModeConfirm } from "../../components/FullModeConfirm";
import { Select } from "../../components/Select";
import type { Mode, ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { useModeOffers } from "../../state/modes";

interface Props {
  project: ProjectId;
  mode: Mode;
  /** It is given Full mode only once that is confirmed. */
  onChange: (mode: Mode) => void;
}

export function ModeField({ project, mode, onChange }: Props) {
  const [confirming, setConfirming] = useState(false);
  const options = useModeOffers(project).map((offer) => ({
    value: offer.mode,
    label: t.composer.mode[offer.mode],
    hint: offer.hint,
    disabled: offer.locked,
  }));
  // The last of the composer's facts speaks of one thread.
  const facts = [...t.composer.fullFacts.slice(0, -1), t.agents.start.fullScope];

  return (
    <div className="form-field start-mode">
      <span>{t.agents.start.mode}</span>
      <Select
        label={t.agents.start.mode}
        options={options}
        value={mode}
        onChange={(chosen) => (chosen === "full" ? setConfirming(mode !== "full") : onChange(chosen))}
      />
      {confirming && (
        <FullModeConfirm facts={facts} onConfirm={() => onChange("full")} onClose={() => setConfirming(false)} />
      )}
    </div>
  );
}
