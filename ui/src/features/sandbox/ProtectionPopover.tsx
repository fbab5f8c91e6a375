import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { PopoverPopup } from "../../components/PopoverPopup";
import type { Mode, ProjectId, Shown } from "../../generated/api";
import { t } from "../../messages";
import { openSettings, type SettingsSection } from "../../state/dialogs";
import { AgentSummary, ProtectionSummary } from "./ProtectionSummary";

interface Props {
  project: ProjectId;
  mode: Mode;
  /** The other agent that works in the thread, if one does. */
  agent: Shown | undefined;
  anchor: HTMLElement;
  onClose: () => void;
}

export default function ProtectionPopover({ project, mode, agent, anchor, onClose }: Props) {
  function open(section: SettingsSection) {
    onClose();
    openSettings(section);
  }

  return (
    <PopoverPopup
      label={t.protection.title}
      className="protection-popover"
      anchor={anchor}
      align="start"
      onClose={onClose}
    >
      {agent === undefined ? <ProtectionSummary project={project} mode={mode} /> : <AgentSummary agent={agent} />}
      {!isRemote() && (
        <footer>
          <Button look="quiet" onClick={() => open("sandbox")}>
            {t.protection.openSandbox}
          </Button>
          <Button look="quiet" onClick={() => open("permissions")}>
            {t.protection.openPermissions}
          </Button>
        </footer>
      )}
    </PopoverPopup>
  );
}
