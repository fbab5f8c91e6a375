import { PanelLeft } from "lucide-react";
import { IconButton } from "../../components/Button";
import { t } from "../../messages";
import { toggleSidebar, useSidebarShown } from "../../state/layout";
import { keysOf } from "../../state/shortcuts";

export function ShowSidebar() {
  if (useSidebarShown()) return null;
  return <IconButton icon={PanelLeft} label={t.sidebar.show} keys={keysOf("sidebar")} onClick={toggleSidebar} />;
}
