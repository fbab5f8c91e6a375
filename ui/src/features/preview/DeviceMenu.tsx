import { Monitor, MonitorSmartphone, Smartphone, Tablet } from "lucide-react";
import { Menu } from "../../components/Menu";
import { MenuItem } from "../../components/MenuItem";
import { t } from "../../messages";
import { DEVICES, type Device, usePreviewChoices } from "../../state/preview";

const ICONS = { fit: MonitorSmartphone, phone: Smartphone, tablet: Tablet, desktop: Monitor };

export function DeviceMenu() {
  const chosen = usePreviewChoices((choices) => choices.device);
  const label = t.common.choice(t.preview.device, t.preview.devices[chosen]);
  const Icon = ICONS[chosen];
  const items = (Object.keys(DEVICES) as Device[]).map((device) => {
    const size = DEVICES[device];
    return (
      <MenuItem
        key={device}
        label={t.preview.devices[device]}
        hint={size ? t.preview.size(size.width, size.height) : undefined}
        checked={device === chosen}
        onSelect={() => usePreviewChoices.setState({ device })}
      />
    );
  });
  return (
    <Menu label={label} title={label} className="icon-button" items={items}>
      <Icon />
    </Menu>
  );
}
