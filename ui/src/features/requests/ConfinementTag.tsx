import { SHIELDS } from "../../components/shields";
import type { Confinement } from "../../generated/api";
import { t } from "../../messages";

const TONES = { sandboxed: undefined, partlySandboxed: "warning", unsandboxed: "danger" };

export function ConfinementTag({ confinement }: { confinement: Confinement }) {
  const Icon = SHIELDS[confinement];
  return (
    <span className="tag" data-tone={TONES[confinement]} title={t.requests.confinementHint[confinement]}>
      <Icon />
      {t.protection.confinement[confinement]}
    </span>
  );
}
