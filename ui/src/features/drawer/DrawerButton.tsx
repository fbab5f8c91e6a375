import { PanelBottom } from "lucide-react";
import { IconButton } from "../../components/Button";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import { toggleDrawer, useDrawer } from "../../state/drawer";
import { keysOf } from "../../state/shortcuts";
import { terminalsIn, useTerminals } from "../../state/terminals";
import "./drawer-button.css";

/** Its dot tells of what goes on while the drawer is hidden: a loan, or else running jobs. */
export function DrawerButton({ place, jobs }: { place: Place; jobs: number }) {
  const open = useDrawer((drawer) => drawer.open);
  const lent = useTerminals(({ all }) => terminalsIn(all, place).some(({ lentUntil }) => lentUntil !== null));
  const label = open ? t.drawer.hide : t.drawer.show;
  const news = [lent && t.terminals.someLent, jobs > 0 && t.jobs.running(jobs)];
  return (
    <IconButton
      icon={PanelBottom}
      className="drawer-button"
      data-mark={lent ? "lent" : jobs > 0 ? "jobs" : undefined}
      label={label}
      title={[t.common.withKeys(label, keysOf("drawer")), ...news].filter(Boolean).join("\n")}
      onClick={toggleDrawer}
    />
  );
}
